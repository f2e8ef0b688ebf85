"""The running totals between two entries."""

from collections.abc import Sequence

from django.db.models import F, Q

from spades_arena.ratings.tallies import Tally

from .models import Entry, Meeting


def meeting_row(
    first: int, second: int, tally: Tally, faults: Sequence[int]
) -> tuple[tuple[int, int], tuple[int, ...]]:
    """A result as it is stored: the two entries, older first, and `COUNTS` then `FAULTS`."""
    if first > second:
        return meeting_row(second, first, tally.reversed(), faults[::-1])
    return (first, second), (tally.wins, tally.draws, tally.losses, *tally.samples, *faults)


def add_result(first: Entry, second: Entry, tally: Tally, faults: Sequence[int]) -> None:
    """Call it after `mark_changed`, in the same transaction."""
    (older, newer), counts = meeting_row(first.pk, second.pk, tally, faults)
    meeting, _ = Meeting.objects.get_or_create(
        first_id=older, second_id=newer, defaults={"ladder_id": first.ladder_id}
    )
    names = (*Meeting.COUNTS, *Meeting.FAULTS)
    sums = {name: F(name) + count for name, count in zip(names, counts, strict=True)}
    Meeting.objects.filter(pk=meeting.pk).update(**sums)


def records_of(entry_id: int) -> dict[int, Tally]:
    """An entry's record against each entry that it has met, by id."""
    records = {}
    for meeting in Meeting.objects.filter(Q(first=entry_id) | Q(second=entry_id)):
        if meeting.first_id == entry_id:
            records[meeting.second_id] = meeting.tally
        else:
            records[meeting.first_id] = meeting.tally.reversed()
    return records
