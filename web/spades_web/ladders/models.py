from dataclasses import replace
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse

from spades_arena.errors import UsageError
from spades_arena.ratings.tallies import ANCHOR_ELO, PRIOR_ELO, Z_95, Tally
from spades_arena.referee.settings import Clock
from spades_engine import InvalidRulesError, Rules

from ..bots.models import Bot, Version


def standard_rules() -> dict[str, Any]:
    return Rules().as_dict()


class Terms(models.Model):
    """The rules and the clock that games are played under."""

    rule_options = models.JSONField("rules", default=standard_rules)
    decision_ms = models.PositiveIntegerField(default=Clock.decision_ms)
    reserve_ms = models.PositiveIntegerField(default=Clock.reserve_ms)
    startup_ms = models.PositiveIntegerField(default=Clock.startup_ms)

    class Meta:
        abstract = True

    def clean(self) -> None:
        if not isinstance(self.rule_options, dict):
            raise ValidationError('Write the rules as options and values: {"target": 300}')
        try:
            self.rule_options = self.rules.as_dict()
            _ = self.clock
        except (InvalidRulesError, UsageError) as error:
            raise ValidationError(str(error)) from None

    @property
    def rules(self) -> Rules:
        return Rules().with_options(self.rule_options)

    @property
    def rated_rules(self) -> Rules:
        """Where a revoke may stand it can pay, so rated play never lets it."""
        return replace(self.rules, revoke="forfeit")

    @property
    def clock(self) -> Clock:
        return Clock(self.decision_ms, self.reserve_ms, self.startup_ms)


class Ladder(Terms):
    slug = models.SlugField(max_length=40, unique=True)
    name = models.CharField(max_length=80)
    description = models.TextField(blank=True)
    paused = models.BooleanField(default=False, help_text="No new matches are made.")
    # The ratings are up to date when these two are equal.
    revision = models.PositiveBigIntegerField(default=0, editable=False)
    fitted_revision = models.PositiveBigIntegerField(default=0, editable=False)

    def __str__(self) -> str:
        return self.slug

    def get_absolute_url(self) -> str:
        return reverse("standings", args=[self.slug])

    def clean(self) -> None:
        super().clean()
        stored = Ladder.objects.filter(pk=self.pk).first() if self.pk else None
        if stored and stored.rated_rules != self.rated_rules and self.matches.exists():
            raise ValidationError(
                f"The ladder {self.slug} has matches, and one rating cannot mix two sets of "
                "rules. Make a new ladder for the new rules."
            )


class State(models.TextChoices):
    ACTIVE = "active"
    PAUSED = "paused"
    REPLACED = "replaced"
    RETIRED = "retired"


LISTED = (State.ACTIVE, State.PAUSED)


class Entry(models.Model):
    """A version on a ladder. Whatever its state, its games stay in the fit."""

    ladder = models.ForeignKey(Ladder, models.PROTECT, related_name="entries")
    version = models.ForeignKey(Version, models.PROTECT, related_name="entries")
    bot = models.ForeignKey(Bot, models.PROTECT, related_name="entries")
    state = models.CharField(max_length=10, choices=State, default=State.ACTIVE)
    pause_reason = models.TextField(blank=True)
    faulty_streak = models.PositiveSmallIntegerField(default=0)
    seconds_per_game = models.FloatField(null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint("ladder", "version", name="one_entry_a_version"),
            models.UniqueConstraint(
                "ladder", "bot", condition=models.Q(state__in=LISTED), name="one_listed_version"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.version} on {self.ladder}"


class Estimate(models.Model):
    """A rating, and half the width of its 95% interval."""

    elo = models.FloatField(default=ANCHOR_ELO)
    margin = models.FloatField(default=Z_95 * PRIOR_ELO)

    class Meta:
        abstract = True

    @property
    def low(self) -> float:
        return self.elo - self.margin

    @property
    def high(self) -> float:
        return self.elo + self.margin


class Rating(Estimate):
    """What the last fit made of an entry. Only a refit writes here."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="rating")
    rank = models.PositiveIntegerField(null=True)
    best_rank = models.PositiveIntegerField(null=True)
    worst_rank = models.PositiveIntegerField(null=True)
    provisional = models.BooleanField(default=True)
    settled = models.BooleanField(default=False)
    wins = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)
    faults = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.elo:.0f} ± {self.margin:.0f}"

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def fault_rate(self) -> float:
        return self.faults / self.games if self.games else 0.0


class RatingPoint(Estimate):
    """An entry's rating after some number of games."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="history")
    at = models.DateTimeField(auto_now_add=True)
    games = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.elo:.0f} after {self.games} games"


class Meeting(models.Model):
    """Running totals of the rated games between two entries, from the side of the older."""

    COUNTS = ("wins", "draws", "losses", "lost_both", "lost", "split", "won", "won_both")
    FAULTS = ("first_faults", "second_faults")

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="meetings")
    first = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    second = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    wins = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)
    # The samples, by a pair's outcome. `lost` and `won` are pairs in which one game was drawn.
    lost_both = models.PositiveIntegerField(default=0)
    lost = models.PositiveIntegerField(default=0)
    split = models.PositiveIntegerField(default=0)
    won = models.PositiveIntegerField(default=0)
    won_both = models.PositiveIntegerField(default=0)
    first_faults = models.PositiveIntegerField(default=0)
    second_faults = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint("first", "second", name="one_row_a_meeting")]

    def __str__(self) -> str:
        return f"{self.first} against {self.second}"

    @property
    def tally(self) -> Tally:
        wins, draws, losses, *samples = (getattr(self, name) for name in self.COUNTS)
        return Tally(wins, draws, losses, tuple(samples))
