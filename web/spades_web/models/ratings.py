"""A ladder's running totals, and the ratings that are fitted to them."""

from collections.abc import Mapping, Sequence

from django.db import models

from spades_arena.stats.ratings.partnerships import MixedMatch
from spades_arena.stats.tallies import ANCHOR_ELO, PRIOR_ELO, Z_95, Tally

from .entries import Entry
from .ladders import Ladder
from .matches import Match


class EloInterval(models.Model):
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


class Rating(EloInterval):
    """What the last fit made of an entry. Only a refit writes here."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="rating")
    position = models.PositiveIntegerField(null=True, help_text="Its row in the standings.")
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

    class Meta:
        app_label = "ladders"

    def __str__(self) -> str:
        return f"{self.elo:.0f} ± {self.margin:.0f}" if self.games else "–"

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def fault_rate(self) -> float:
        return self.faults / self.games if self.games else 0.0


class RatingPoint(EloInterval):
    """An entry's rating after some number of games."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="history")
    season = models.PositiveIntegerField(default=1)
    at = models.DateTimeField(auto_now_add=True)
    games = models.PositiveIntegerField()

    class Meta:
        app_label = "ladders"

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
        app_label = "ladders"
        constraints = [models.UniqueConstraint("first", "second", name="one_row_a_meeting")]

    def __str__(self) -> str:
        return f"{self.first} against {self.second}"

    @property
    def tally(self) -> Tally:
        wins, draws, losses, *samples = (getattr(self, name) for name in self.COUNTS)
        return Tally(wins, draws, losses, tuple(samples))


class TableTotals(models.Model):
    """This season's totals of the rated games among four entries with drawn partners."""

    FOUR = ("first", "second", "third", "fourth")

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="table_totals")
    first = models.ForeignKey(Entry, models.CASCADE, related_name="+", db_index=False)
    second = models.ForeignKey(Entry, models.CASCADE, related_name="+", db_index=False)
    third = models.ForeignKey(Entry, models.CASCADE, related_name="+", db_index=False)
    fourth = models.ForeignKey(Entry, models.CASCADE, related_name="+", db_index=False)
    totals = models.JSONField(default=list, help_text="As `stats.ratings.table_totals` has them.")

    class Meta:
        app_label = "ladders"
        verbose_name_plural = "table totals"
        constraints = [
            models.UniqueConstraint("first", "second", "third", "fourth", name="one_row_a_four")
        ]

    def __str__(self) -> str:
        return f"The tables of {self.first} and three others"


def meeting_row(
    first: int, second: int, tally: Tally, faults: Sequence[int]
) -> tuple[tuple[int, int], tuple[int, ...]]:
    """A result as it is stored: the two entries, older first, and `COUNTS` then `FAULTS`."""
    if first > second:
        return meeting_row(second, first, tally.reversed(), faults[::-1])
    return (first, second), (tally.wins, tally.draws, tally.losses, *tally.samples, *faults)


def meeting_rows(
    match: Match, entry_of: Mapping[int, int]
) -> list[tuple[tuple[int, int], tuple[int, ...]]]:
    """All that a rated match adds to the totals. `entry_of` has each version's entry, by id.

    With drawn partners they are only the head-to-head records, since the fit reads `TableTotals`.
    """
    bots = tuple(entry_of[version.pk] for version in match.versions)
    if not match.is_drawn:
        return [meeting_row(bots[0], bots[2], match.tally, (match.faults_a, match.faults_b))]
    mixed = MixedMatch(match.seed, bots, match.games)
    return [
        meeting_row(bots[a], bots[b], mixed.record(a, b), [len(mixed.faults(n)) for n in (a, b)])
        for a in mixed.places
        for b in mixed.places
        if a < 2 <= b
    ]
