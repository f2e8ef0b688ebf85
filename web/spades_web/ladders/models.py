from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse

from spades_arena.ratings.tallies import ANCHOR_ELO, PRIOR_ELO, Z_95, Tally

from ..bots.models import Bot, Version
from ..contests.models import Contest


class Ladder(Contest):
    season = models.PositiveIntegerField(default=1, editable=False)
    paused = models.BooleanField(default=False, help_text="No new matches are made.")
    # The ratings are up to date when these two are equal.
    revision = models.PositiveBigIntegerField(default=0, editable=False)
    fitted_revision = models.PositiveBigIntegerField(default=0, editable=False)

    def get_absolute_url(self) -> str:
        return reverse("standings", args=[self.slug])

    def clean(self) -> None:
        super().clean()
        stored = Ladder.objects.filter(pk=self.pk).first() if self.pk else None
        changed = stored is not None and stored.rated_rules != self.rated_rules
        if changed and self.matches.filter(season=self.season, rated=True).exists():
            raise ValidationError(
                f"The ladder {self.slug} has matches, and one rating cannot mix two sets of "
                "rules. Pause it and close its season first, or make a new ladder."
            )


class Season(models.Model):
    """A closed season. Its table is a copy, which nothing later can change."""

    ladder = models.ForeignKey(Ladder, models.PROTECT, related_name="seasons")
    number = models.PositiveIntegerField()
    closed_at = models.DateTimeField(auto_now_add=True)
    rule_options = models.JSONField()
    table = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint("ladder", "number", name="one_season_a_number")]

    def __str__(self) -> str:
        return f"Season {self.number} of {self.ladder}"

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.ladder.slug, self.number])

    @property
    def listed(self) -> list[dict[str, Any]]:
        """Without the members who entered no bot."""
        return [row for row in self.table if "bot" in row]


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
    trend = models.JSONField(default=list, help_text="Its last few ratings, the oldest first.")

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
    season = models.PositiveIntegerField(default=1)
    at = models.DateTimeField(auto_now_add=True)
    games = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.elo:.0f} after {self.games} games"


class Meeting(models.Model):
    """This season's totals of the rated games between two entries, from the side of the older."""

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
