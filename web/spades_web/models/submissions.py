"""Uploads on their way to a contest."""

from django.db import models
from django.urls import reverse

from .bots import Version
from .jobs import UNFINISHED, Job, JobStatus
from .ladders import Ladder
from .tournaments import Tournament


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
    failed_step = models.CharField(max_length=20, blank=True)
    cause = models.TextField(blank=True)
    output = models.TextField(blank=True)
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
    def outcome(self) -> SubmissionStatus:
        if self.status in UNFINISHED:
            return SubmissionStatus.PENDING
        passed = self.status == JobStatus.FINISHED and not self.failed_step
        return SubmissionStatus.ACCEPTED if passed else SubmissionStatus.REJECTED

    @property
    def reason(self) -> str:
        if self.status in (JobStatus.FAILED, JobStatus.CANCELLED):
            return (
                "The arena could not run the validation, which is no fault of the bot. "
                "Submit it again, and tell the host if this repeats."
            )
        return self.cause
