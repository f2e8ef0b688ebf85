"""Games against the house bots. A class is marked on them, so a club's ladder plays some."""

from collections import defaultdict
from typing import Final

from django.db.models import Q, QuerySet

from spades_arena.house.catalogue import OWNER
from spades_arena.ratings.tallies import Tally

from .meetings import counted
from .models import Entry, Ladder, State

HOUSE_GAMES: Final = 20


def house_entries(ladder: Ladder) -> QuerySet[Entry]:
    playing = ladder.entries.filter(bot__owner__username=OWNER, state=State.ACTIVE)
    return playing.select_related("bot__owner").order_by("pk")


def house_records(ladder: Ladder) -> dict[int, dict[int, Tally]]:
    """For each entry, its record against each house entry that it has met. All by id."""
    house = set(house_entries(ladder).values_list("pk", flat=True))
    records: dict[int, dict[int, Tally]] = defaultdict(dict)
    for meeting in counted(ladder.pk).filter(Q(first__in=house) | Q(second__in=house)):
        if meeting.second_id in house:
            records[meeting.first_id][meeting.second_id] = meeting.tally
        if meeting.first_id in house:
            records[meeting.second_id][meeting.first_id] = meeting.tally.reversed()
    return records


def house_bots_owed(ladder: Ladder) -> dict[int, list[int]]:
    """The members' entries that still need games against house entries, and which."""
    if ladder.club_id is None:
        return {}
    house = list(house_entries(ladder).values_list("pk", flat=True))
    records = house_records(ladder)
    members = ladder.entries.filter(state=State.ACTIVE).exclude(pk__in=house)
    owed = {
        entry: [each for each in house if records[entry].get(each, Tally()).games < HOUSE_GAMES]
        for entry in members.values_list("pk", flat=True)
    }
    return {entry: bots for entry, bots in owed.items() if bots}
