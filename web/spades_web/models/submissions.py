"""Uploads on their way to a contest."""

from typing import Final

from django.db import models
from django.db.models import Q
from django.urls import reverse

from .bots import Version
from .jobs import UNFINISHED, Job, JobStatus
from .ladders import Ladder
from .tournaments import Admission, Tournament, TournamentStatus

BUILD_STEP: Final = "build"
"""For source, it comes before the steps of a validation."""
BUILD_PRIORITY: Final = -1
TO_BUILD: Final = ~Q(version__language="") & Q(version__program="")


class SubmissionStatus(models.TextChoices):
    PENDING = "pending"
    ACCEPTED = "accepted"
    REJECTED = "rejected"


class Submission(Job):
    """A version's validation for a ladder or a tournament. Its texts are only for its owner."""

    version = models.ForeignKey(Version, models.PROTECT, related_name="submissions")
    ladder = models.ForeignKey(Ladder, models.PROTECT, null=True, related_name="submissions")
    tournament = models.ForeignKey(
        Tournament, models.PROTECT, null=True, related_name="submissions"
    )
    starts_play = models.BooleanField(
        default=True, help_text="False if its owner paused or retired the bot while it waited."
    )
    takes_over = models.BooleanField(
        default=True, help_text="False if its owner chose another version while it waited."
    )
    failed_step = models.CharField(max_length=20, blank=True)
    cause = models.TextField(blank=True)
    output = models.TextField(blank=True)
    pace = models.TextField(blank=True, help_text="The CPU time that it used, against the clock.")
    build_log = models.TextField(blank=True)
    warnings = models.JSONField(default=list, blank=True)

    class Meta:
        app_label = "submissions"
        indexes = [models.Index(fields=["status"])]

    def __str__(self) -> str:
        return f"Submission {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("submission", args=[self.pk])

    @property
    def contest(self) -> Ladder | Tournament:
        contest = self.ladder or self.tournament
        assert contest is not None
        return contest

    @property
    def must_be_kept(self) -> bool:
        """It came in time for a deadline, so its author may have no chance to send it again."""
        entered = Tournament.objects.filter(
            Q(entrants__bot=self.version.bot_id)
            | Q(admission=Admission.TOP, ladder=self.ladder_id),
            status=TournamentStatus.OPEN,
        )
        return self.contest.deadline is not None or entered.exists()

    @property
    def outcome(self) -> SubmissionStatus:
        if self.status in UNFINISHED:
            return SubmissionStatus.PENDING
        passed = self.status == JobStatus.FINISHED and not self.failed_step
        return SubmissionStatus.ACCEPTED if passed else SubmissionStatus.REJECTED

    @property
    def reason(self) -> str:
        if self.version.is_erased:
            return "This version was deleted."
        if self.status == JobStatus.CANCELLED:
            return "The arena could not run the validation, and staff gave up on it. Ask them why."
        if self.status == JobStatus.FAILED:
            return (
                "The arena could not run the validation, which is no fault of the bot. "
                "Submit it again, and tell the host if this repeats."
            )
        return self.cause


class Arrival(models.Model):
    """An upload that is still on its way in. It is too early to say whose, or for what."""

    id = models.UUIDField(primary_key=True)
    began_at = models.DateTimeField()

    class Meta:
        app_label = "submissions"

    def __str__(self) -> str:
        return f"An upload since {self.began_at}"
