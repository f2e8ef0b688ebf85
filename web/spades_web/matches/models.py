from typing import Any

from django.db import models
from django.urls import reverse

from spades_arena.ratings.tallies import Tally
from spades_arena.referee.settings import MatchSettings
from spades_arena.teams import Team, team_name

from ..accounts.models import User
from ..bots.models import Version
from ..contests.models import Terms
from ..ladders.models import Ladder
from ..tournaments.models import Tie, Tournament
from ..work.models import Job, Status

SEATS = ("a1", "a2", "b1", "b2")
"""The fields that hold the four bots. A team's first sits N or E, and its second S or W."""


class Kind(models.TextChoices):
    LADDER = "ladder"
    CHALLENGE = "challenge"
    TOURNAMENT = "tournament"


class Match(Job, Terms):
    """A ladder's, or else a tournament's."""

    kind = models.CharField(max_length=10, choices=Kind, default=Kind.LADDER)
    ladder = models.ForeignKey(Ladder, models.PROTECT, null=True, related_name="matches")
    season = models.PositiveIntegerField(null=True)
    tournament = models.ForeignKey(Tournament, models.PROTECT, null=True, related_name="matches")
    tie = models.ForeignKey(Tie, models.PROTECT, null=True, related_name="matches")
    a1 = models.ForeignKey(Version, models.PROTECT, related_name="+")
    a2 = models.ForeignKey(Version, models.PROTECT, related_name="+")
    b1 = models.ForeignKey(Version, models.PROTECT, related_name="+")
    b2 = models.ForeignKey(Version, models.PROTECT, related_name="+")
    teams = models.JSONField(help_text="The bots' labels, so that a list needs no joins.")
    rated = models.BooleanField()
    pairs = models.PositiveIntegerField()
    seed = models.CharField(max_length=64, help_text="Secret until the replay shows it.")
    sponsor = models.ForeignKey(
        User, models.PROTECT, related_name="+", help_text="Whose share of the workers it uses."
    )
    seconds = models.FloatField(help_text="A worker's time: estimated, and then measured.")

    # The result. The record is team a's.
    wins = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)
    samples = models.JSONField(default=list, blank=True)
    faults_a = models.PositiveIntegerField(default=0)
    faults_b = models.PositiveIntegerField(default=0)
    games = models.JSONField(default=list, blank=True, help_text="Each game's outcome.")
    digest = models.JSONField(default=dict, blank=True, help_text="Swings, and the coach's counts.")
    isolation = models.JSONField(default=dict, blank=True)
    # Names in the file storage. Both are blank before the end, and after pruning.
    replay = models.CharField(max_length=200, blank=True)
    private_text = models.CharField(max_length=200, blank=True)

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["status", "-id"]),
            models.Index(fields=["ladder", "-id"]),
            # For the fair shares, which sum over the last few minutes at every scheduling.
            models.Index(fields=["created_at"]),
        ]

    def __str__(self) -> str:
        return f"Match {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.pk])

    @property
    def contest(self) -> Ladder | Tournament:
        contest = self.ladder or self.tournament
        assert contest is not None
        return contest

    @property
    def lineup(self) -> dict[Team, tuple[Version, Version]]:
        return {"a": (self.a1, self.a2), "b": (self.b1, self.b2)}

    @property
    def games_played(self) -> int:
        if self.status == Status.RUNNING:
            return int(self.progress) if self.progress.isdecimal() else 0
        return self.wins + self.draws + self.losses

    @property
    def swings(self) -> list[dict[str, Any]]:
        return list(self.digest.get("swings", ()))

    @property
    def name_a(self) -> str:
        return team_name(self.teams["a"])

    @property
    def name_b(self) -> str:
        return team_name(self.teams["b"])

    @property
    def settings(self) -> MatchSettings:
        return MatchSettings(self.pairs, self.rules, self.seed, clock=self.clock, match_id=self.pk)

    @property
    def tally(self) -> Tally:
        return Tally(self.wins, self.draws, self.losses, tuple(self.samples or Tally().samples))
