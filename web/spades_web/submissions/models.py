from django.db import models
from django.urls import reverse

from ..bots.models import Version
from ..ladders.models import Ladder
from ..tournaments.models import Tournament
from ..work.models import UNFINISHED, Job, Status


class Verdict(models.TextChoices):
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
    failed_step = models.CharField(max_length=20, blank=True)
    cause = models.TextField(blank=True)
    output = models.TextField(blank=True)
    warnings = models.JSONField(default=list, blank=True)

    class Meta:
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
    def verdict(self) -> Verdict:
        if self.status in UNFINISHED:
            return Verdict.PENDING
        passed = self.status == Status.FINISHED and not self.failed_step
        return Verdict.ACCEPTED if passed else Verdict.REJECTED

    @property
    def reason(self) -> str:
        if self.status in (Status.FAILED, Status.CANCELLED):
            return (
                "The arena could not run the validation, which is no fault of the bot. "
                "Submit it again, and tell the host if this repeats."
            )
        return self.cause
