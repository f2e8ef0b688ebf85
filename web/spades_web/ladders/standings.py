"""Reading a ladder: its table, and one entry's record against each opponent."""

from dataclasses import dataclass

from django.db.models import F, QuerySet

from spades_arena.ratings.tallies import Tally, win_chance

from .meetings import records_of
from .models import LISTED, Entry, Ladder


def with_ratings(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    """With all that a row shows, in one query."""
    return entries.select_related("rating", "version__bot__owner").defer(
        "version__bot__owner__last_login",
        "version__bot__owner__date_joined",
        "version__bot__created_at",
        "version__uploaded_at",
        "created_at",
    )


def standings(ladder: Ladder) -> QuerySet[Entry]:
    """The ranked bots in order, and then the rest by rating."""
    return with_ratings(ladder.entries.filter(state__in=LISTED)).order_by(
        F("rating__rank").asc(nulls_last=True), "-rating__elo", "pk"
    )


@dataclass(frozen=True)
class HeadToHead:
    opponent: Entry
    record: Tally
    win_chance: float
    """For one game, from the two ratings. It exists even if the two have never met."""


def head_to_head(entry: Entry) -> list[HeadToHead]:
    """Against every listed entry and every other that it has met, the strongest first."""
    records = records_of(entry.pk)
    others = with_ratings(Entry.objects.filter(ladder=entry.ladder_id).exclude(pk=entry.pk))
    return [
        HeadToHead(
            other, records.get(other.pk, Tally()), win_chance(entry.rating.elo - other.rating.elo)
        )
        for other in others.order_by("-rating__elo", "pk")
        if other.state in LISTED or other.pk in records
    ]
