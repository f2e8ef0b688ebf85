"""Matches, and who sits in them."""

import re
from functools import cached_property
from itertools import product
from typing import Any, Final

from django.db import models
from django.db.models import Prefetch, Q, QuerySet, prefetch_related_objects
from django.urls import reverse

from spades_arena.bots.house.catalogue import ANCHOR, OWNER
from spades_arena.playing.referee.settings import MatchSettings
from spades_arena.stats.ratings.partnerships import culprit
from spades_arena.stats.tallies import Tally
from spades_arena.teams import TEAMS, Team, team_name

from .accounts import User
from .bots import Version
from .contests import RulesAndClock
from .jobs import Job, JobStatus
from .ladders import Ladder
from .tournaments import Fixture, Tournament

STOPPED_BY_SANCTION: Final = "One of its bots was disqualified, or an owner suspended."
AWAITS_A_FILE: Final = "A bot's stored file is damaged or lost, and only the host can put it back"
"""A match's `last_failure` begins with one of these to say why it is cancelled, or put off."""
FOR_A_RANK: Final = 1
"""The priority of a ladder's match for an author's bot that has no rank. The others have 0."""


class MatchKind(models.TextChoices):
    LADDER = "ladder"
    CHALLENGE = "challenge"
    TOURNAMENT = "tournament"
    TABLE = "table"
    MARKING = "marking"


class Match(Job, RulesAndClock):
    """A ladder's, or else a tournament's."""

    kind = models.CharField(max_length=10, choices=MatchKind, default=MatchKind.LADDER)
    ladder = models.ForeignKey(Ladder, models.PROTECT, null=True, related_name="matches")
    season = models.PositiveIntegerField(null=True)
    tournament = models.ForeignKey(Tournament, models.PROTECT, null=True, related_name="matches")
    fixture = models.ForeignKey(Fixture, models.PROTECT, null=True, related_name="matches")
    replaces = models.OneToOneField("self", models.PROTECT, null=True, related_name="rerun")
    teams = models.JSONField(help_text="The bots' labels, so that a list needs no joins.")
    rated = models.BooleanField()
    pairs = models.PositiveIntegerField()
    seed = models.CharField(max_length=64, help_text="Secret until the replay shows it.")
    sponsor = models.ForeignKey(
        User, models.PROTECT, related_name="+", help_text="Whose share of the workers it uses."
    )
    seconds = models.FloatField(help_text="A worker's time: estimated, and then measured.")
    latest_games = models.TextField(blank=True, help_text="From its progress, as in 3a120 4=0.")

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
        app_label = "matches"
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["status", "-id"]),
            models.Index(fields=["ladder", "-id"]),
            models.Index(fields=["kind", "ladder", "season"]),
            # For the fair shares, which sum over the last few minutes at every scheduling.
            models.Index(fields=["created_at"]),
        ]

    def __str__(self) -> str:
        return f"Match {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.pk])

    @property
    def contest_url(self) -> str:
        """A closed season's match leads to that season's table."""
        if self.ladder and self.season != self.ladder.season:
            return reverse("season", args=[self.ladder.slug, self.season])
        return self.contest.get_absolute_url()

    @property
    def contest(self) -> Ladder | Tournament:
        contest = self.ladder or self.tournament
        assert contest is not None
        return contest

    @cached_property
    def lineup(self) -> dict[Team, tuple[Version, Version]]:
        """For many matches, choose them through `with_lineups`."""
        prefetch_related_objects([self], _lineups())
        bots = {(seat.team, seat.position): seat.version for seat in self.seats.all()}
        if self.kind == MatchKind.TABLE:  # A guest's seat has no row. Its stand-in is the anchor.
            anchor = Version.objects.filter(bot__owner__username=OWNER, bot__name=ANCHOR[0])
            bots = dict.fromkeys(product(TEAMS, (0, 1)), anchor.earliest("number")) | bots
        return {team: (bots[team, 0], bots[team, 1]) for team in TEAMS}

    @property
    def leaders(self) -> tuple[Version, Version]:
        """Each team's first bot. That is the whole team, but in a challenge or a drawn match."""
        return self.lineup["a"][0], self.lineup["b"][0]

    @property
    def versions(self) -> tuple[Version, ...]:
        """Team a's two, and then team b's."""
        return (*self.lineup["a"], *self.lineup["b"])

    @property
    def gives_way(self) -> bool:
        """Whether it is the house's own, and so is put off when someone is waiting."""
        return self.kind == MatchKind.LADDER and not self.needs_sandbox

    @property
    def is_drawn(self) -> bool:
        """Whether it is one of the three of a table of drawn partners."""
        return self.rated and any(len(set(team)) > 1 for team in self.teams.values())

    def at_fault(self, game: dict[str, Any]) -> str | None:
        """The label of the bot that forfeited one of its games."""
        place = culprit(game)
        return None if place is None else str([*self.teams["a"], *self.teams["b"]][place])

    @property
    def games_with_blame(self) -> list[dict[str, Any]]:
        return [game | {"at_fault": self.at_fault(game)} for game in self.games]

    @property
    def game_count(self) -> int:
        return 1 if self.kind == MatchKind.TABLE else 2 * self.pairs

    @property
    def games_so_far(self) -> list[dict[str, Any]]:
        """The latest to finish, while it runs."""
        found = re.findall(r"(\d+)([ab=])(\d+)", self.latest_games)
        return [
            {"game": int(game), "winner": winner.strip("=") or None, "margin": int(margin)}
            for game, winner, margin in (found if self.status == JobStatus.RUNNING else ())
        ]

    @property
    def games_played(self) -> int:
        if self.status == JobStatus.RUNNING:
            games = self.progress.partition(" ")[0]
            return int(games) if games.isdecimal() else 0
        return self.wins + self.draws + self.losses

    @property
    def was_stopped(self) -> bool:
        """By a sanction, so that it is owed if that is lifted."""
        return self.status == JobStatus.CANCELLED and self.last_failure == STOPPED_BY_SANCTION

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


class MatchSeat(models.Model):
    """One of a match's four bots. A team's position 0 sits N or E, and its position 1 S or W."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    team = models.CharField(max_length=1, choices=[(team, team) for team in TEAMS])
    position = models.PositiveSmallIntegerField()
    version = models.ForeignKey(Version, models.PROTECT, related_name="seats")
    blameless = models.BooleanField(
        default=False, help_text="Its team's forfeits were all a partner's."
    )

    class Meta:
        app_label = "matches"
        constraints = [models.UniqueConstraint("match", "team", "position", name="one_bot_a_seat")]

    def __str__(self) -> str:
        return f"{self.version} in {self.match}"


def _lineups() -> Any:
    return Prefetch("seats", MatchSeat.objects.select_related("version__bot__owner"))


def with_lineups(matches: QuerySet[Match]) -> QuerySet[Match]:
    return matches.prefetch_related(_lineups())


def seated(**seat: Any) -> Q:
    """The matches that have such a seat, as in `seated(version=mine, team="a")`."""
    return Q(pk__in=MatchSeat.objects.filter(**seat).values("match"))
