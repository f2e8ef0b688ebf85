"""Two entries' records against each other, and everyone's against the house bots."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Final

from django.db.models import F, Q, QuerySet

from spades_arena.bots.house.catalogue import OWNER
from spades_arena.stats.tallies import Tally

from ..models.entries import IS_PLAYING, Entry
from ..models.ladders import Ladder
from ..models.ratings import Meeting

HOUSE_GAMES: Final = 20


def counted(ladder_id: int) -> QuerySet[Meeting]:
    """A disqualified bot's totals are kept, so that it can be reinstated, but count for nothing."""
    barred = Entry.objects.filter(ladder=ladder_id, bot__disqualified=True)
    meetings = Meeting.objects.filter(ladder=ladder_id)
    return meetings.exclude(first__in=barred).exclude(second__in=barred)


def _records(meetings: QuerySet[Meeting]) -> dict[int, dict[int, Tally]]:
    """For each entry, its record against each that it met in these. All by id."""
    records: dict[int, dict[int, Tally]] = defaultdict(dict)
    for meeting in meetings:
        records[meeting.first_id][meeting.second_id] = meeting.tally
        records[meeting.second_id][meeting.first_id] = meeting.tally.reversed()
    return records


def records_of(entry: Entry) -> dict[int, Tally]:
    return _records(counted(entry.ladder_id).filter(Q(first=entry) | Q(second=entry)))[entry.pk]


def games_by_opponent(entry_id: int) -> Counter[int]:
    # Found by the entry alone, or the database would go through all the ladder's meetings.
    own = Meeting.objects.filter(Q(first=entry_id) | Q(second=entry_id))
    rows = own.values_list("first", "second", F("wins") + F("draws") + F("losses"))
    return Counter({first + second - entry_id: games for first, second, games in rows})


def records_among(ladder: Ladder, entries: Sequence[Entry]) -> dict[int, dict[int, Tally]]:
    return _records(counted(ladder.pk).filter(first__in=entries, second__in=entries))


def house_entries(ladder: Ladder) -> QuerySet[Entry]:
    playing = ladder.entries.filter(IS_PLAYING, bot__owner__username=OWNER)
    return playing.select_related("bot__owner").order_by("pk")


def house_records(ladder: Ladder) -> dict[int, dict[int, Tally]]:
    house = list(house_entries(ladder).values_list("pk", flat=True))
    return _records(counted(ladder.pk).filter(Q(first__in=house) | Q(second__in=house)))


def house_bots_owed(ladder: Ladder) -> dict[int, list[int]]:
    """The members' entries that still need games against house entries, and which."""
    if ladder.club_id is None:
        return {}
    house = list(house_entries(ladder).values_list("pk", flat=True))
    records = house_records(ladder)
    members = ladder.entries.filter(IS_PLAYING).exclude(pk__in=house)
    owed = {
        entry: [each for each in house if records[entry].get(each, Tally()).games < HOUSE_GAMES]
        for entry in members.values_list("pk", flat=True)
    }
    return {entry: bots for entry, bots in owed.items() if bots}
