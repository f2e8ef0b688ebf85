"""Reading a ladder: its table, and one entry's record against each opponent."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, F, OuterRef, QuerySet, Value
from django.db.models.functions import Concat

from spades_arena.ratings.tallies import PROVISIONAL_GAMES, PROVISIONAL_MARGIN, Tally, win_chance

from ..submissions.models import Submission
from ..work.models import UNFINISHED
from .meetings import counted, records_of
from .models import LISTED, Entry, Ladder, State


def with_ratings(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    """With all that a row shows, in one query."""
    return entries.select_related("rating", "version__bot__owner").defer(
        "version__bot__owner__last_login",
        "version__bot__owner__date_joined",
        "version__bot__created_at",
        "created_at",
    )


def standings(ladder: Ladder, search: str = "") -> QuerySet[Entry]:
    """The ranked bots in order, and then the rest by rating."""
    listed = ladder.entries.filter(state__in=LISTED)
    if search:
        label = Concat("version__bot__owner__username", Value("/"), "version__bot__name")
        listed = listed.alias(label=label).filter(label__icontains=search.replace("\0", " "))
    return with_ratings(listed).order_by(
        F("rating__rank").asc(nulls_last=True), "-rating__elo", "pk"
    )


def with_settled(ladders: QuerySet[Ladder]) -> QuerySet[Any]:
    """Adds `settled`. An upload that awaits validation may yet change the table."""
    wanting = Entry.objects.filter(ladder=OuterRef("pk"), state=State.ACTIVE, rating__settled=False)
    pending = Submission.objects.filter(ladder=OuterRef("pk"), status__in=UNFINISHED)
    return ladders.annotate(settled=~Exists(wanting) & ~Exists(pending))


def leading_entry(entries: QuerySet[Entry]) -> Entry | None:
    """Of one bot's entries on a ladder: the listed one, or else the newest."""
    newest_first = entries.order_by("-version__number")
    return newest_first.filter(state__in=LISTED).first() or newest_first.first()


@dataclass(frozen=True)
class HeadToHead:
    opponent: Entry
    record: Tally
    win_chance: float
    """For one game, from the two ratings. It exists even if the two have never met."""


def head_to_head(entry: Entry) -> list[HeadToHead]:
    """Against every listed entry and every other that it has met, the strongest first."""
    records = records_of(entry)
    others = with_ratings(Entry.objects.filter(ladder=entry.ladder_id).exclude(pk=entry.pk))
    return [
        HeadToHead(
            other, records.get(other.pk, Tally()), win_chance(entry.rating.elo - other.rating.elo)
        )
        for other in others.order_by("-rating__elo", "pk")
        if other.state in LISTED or other.pk in records
    ]


def records_among(ladder: Ladder, entries: Sequence[Entry]) -> dict[tuple[int, int], Tally]:
    """By two entries' ids, from the side of the first."""
    records = {}
    for meeting in counted(ladder.pk).filter(first__in=entries, second__in=entries):
        records[meeting.first_id, meeting.second_id] = meeting.tally
        records[meeting.second_id, meeting.first_id] = meeting.tally.reversed()
    return records


def strength_on(ladder: Ladder) -> dict[int, float]:
    """For seeding, by bot. An upload on the eve of a deadline must not cost a bot its place, so
    while a version is provisional, the newest that is not speaks for it."""
    known, floor = {}, {}
    for entry in with_ratings(ladder.entries.order_by("version__number")):
        rating, bot = entry.rating, entry.bot_id
        if entry.state in LISTED:
            floor[bot] = rating.low
        is_known = rating.margin <= PROVISIONAL_MARGIN or rating.games >= PROVISIONAL_GAMES
        if is_known and (entry.state in LISTED or bot not in floor):
            known[bot] = rating.elo
    return {bot: known.get(bot, low) for bot, low in floor.items()}
