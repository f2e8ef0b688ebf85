"""Tournaments, their entrants and their fixtures."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse

from spades_arena.stats.pairings import fixtures as pairing
from spades_arena.stats.pairings.fixtures import FixtureResult, Format
from spades_arena.stats.pairings.schedule import EXTRA_PAIRS, TIE_BREAKS, Schedule

from .bots import Bot, Version
from .contests import Contest
from .ladders import Ladder

MOST_PAIRS = 1000
USUAL_PAIRS = 10


class TournamentStatus(models.TextChoices):
    OPEN = "open"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


LIVE = (TournamentStatus.OPEN, TournamentStatus.RUNNING)


class Admission(models.TextChoices):
    OPEN = "open"
    LIST = "list"
    TOP = "top"


def _between(low: int, high: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(low), MaxValueValidator(high)]


class Tournament(Contest):
    format = models.CharField(max_length=20, choices=[(each.value, each.value) for each in Format])
    pairs = models.PositiveIntegerField(default=USUAL_PAIRS, validators=_between(1, MOST_PAIRS))
    extra_pairs = models.PositiveIntegerField(default=EXTRA_PAIRS, validators=_between(0, 100))
    rounds = models.PositiveIntegerField(null=True, blank=True, validators=_between(1, 50))
    house_pairs = models.PositiveIntegerField(
        default=0, validators=_between(0, MOST_PAIRS), help_text="Against each house bot."
    )
    admission = models.CharField(max_length=10, choices=Admission)
    ladder = models.ForeignKey(
        Ladder, models.PROTECT, null=True, blank=True, help_text="Its ratings give the seeds."
    )
    top = models.PositiveIntegerField(null=True, blank=True, validators=_between(2, 1024))
    status = models.CharField(
        max_length=10, choices=TournamentStatus, default=TournamentStatus.OPEN
    )
    remark = models.TextField(blank=True, help_text="Why it was cancelled, or who was left out.")
    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True, blank=True)
    revealed_rounds = models.PositiveIntegerField(
        null=True, editable=False, help_text="While its results are hidden: how many are not."
    )
    spectator_key = models.CharField(max_length=32, blank=True, editable=False)
    roster = models.JSONField(null=True, editable=False, help_text="The club's, at the end.")
    absent = models.JSONField(null=True, editable=False, help_text="Its other members' statuses.")

    class Meta:
        app_label = "tournaments"

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.slug])

    @property
    def hidden(self) -> bool:
        return self.revealed_rounds is not None

    @hidden.setter
    def hidden(self, is_hidden: bool) -> None:
        self.revealed_rounds = 0 if is_hidden else None

    @property
    def takes_entries(self) -> bool:
        return self.status == TournamentStatus.OPEN and not self.is_past_deadline

    def takes_entries_from(self, user_id: int | None) -> bool:
        return self.status == TournamentStatus.OPEN and not self.is_closed_to(user_id)

    @property
    def tie_breaks(self) -> str:
        return TIE_BREAKS[Format(self.format)]

    def schedule(self, size: int) -> Schedule:
        return Schedule(Format(self.format), size, self.rounds)


class Entrant(models.Model):
    """It has a seed from the start of play. Until then, no version means the newest accepted."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    bot = models.ForeignKey(Bot, models.PROTECT, related_name="entrants")
    version = models.ForeignKey(
        Version, models.PROTECT, null=True, blank=True, related_name="entrants"
    )
    seed = models.PositiveIntegerField(null=True, blank=True)
    withdrawn = models.BooleanField(default=False)
    withdrawn_by_staff = models.BooleanField(default=False, help_text="Its owner cannot undo that.")
    left_club = models.BooleanField(default=False)

    class Meta:
        app_label = "tournaments"
        constraints = [models.UniqueConstraint("tournament", "bot", name="one_entrant_a_bot")]

    def __str__(self) -> str:
        return str(self.version or self.bot)

    @property
    def is_out(self) -> bool:
        return self.withdrawn or self.left_club or self.bot.disqualified

    @property
    def is_absent(self) -> bool:
        """It loses any fixture that falls due. A suspended owner's bot still keeps its place."""
        if self.version and self.version.is_erased:
            return True
        return self.is_out or not (self.bot.owner.is_active or self.bot.owner.is_house)


class Fixture(models.Model):
    """A meeting of two entrants, by seeds, and its result for `first` once `decided`."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="fixtures")
    round = models.PositiveIntegerField()
    slot = models.PositiveIntegerField()
    first = models.PositiveIntegerField()
    second = models.PositiveIntegerField(null=True)
    decided = models.BooleanField(default=False)
    wins = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)
    absent = models.JSONField(default=list, help_text="The seeds that had withdrawn.")

    class Meta:
        app_label = "tournaments"
        constraints = [
            models.UniqueConstraint("tournament", "round", "slot", name="one_fixture_a_slot")
        ]
        indexes = [models.Index(fields=["tournament", "decided"])]

    def __str__(self) -> str:
        return f"Round {self.round} of {self.tournament}: {self.first} against {self.second}"

    @property
    def can_be_reopened(self) -> bool:
        """Not once a later round has been paired on its result, which a round robin's never is."""
        later = self.tournament.fixtures.filter(round__gt=self.round)
        return self.tournament.format == Format.ROUND_ROBIN or not later.exists()

    @property
    def result(self) -> FixtureResult:
        fixture = pairing.Fixture(self.round, self.slot, self.first, self.second)
        return FixtureResult(fixture, self.wins, self.draws, self.losses, self.absent)
