"""The running totals between two entries."""

from collections.abc import Sequence

from django.db.models import F, Q, QuerySet

from spades_arena.ratings.tallies import Tally

from .models import Entry, Meeting


def meeting_row(
    first: int, second: int, tally: Tally, faults: Sequence[int]
) -> tuple[tuple[int, int], tuple[int, ...]]:
    """A result as it is stored: the two entries, older first, and `COUNTS` then `FAULTS`."""
    if first > second:
        return meeting_row(second, first, tally.reversed(), faults[::-1])
    return (first, second), (tally.wins, tally.draws, tally.losses, *tally.samples, *faults)


def add_result(
    first: Entry, second: Entry, tally: Tally, faults: Sequence[int], times: int = 1
) -> None:
    """Call it after `mark_changed`, in the same transaction. -1 times takes a result back."""
    (older, newer), counts = meeting_row(first.pk, second.pk, tally, faults)
    meeting, _ = Meeting.objects.get_or_create(
        first_id=older, second_id=newer, defaults={"ladder_id": first.ladder_id}
    )
    names = (*Meeting.COUNTS, *Meeting.FAULTS)
    sums = {name: F(name) + times * count for name, count in zip(names, counts, strict=True)}
    Meeting.objects.filter(pk=meeting.pk).update(**sums)


def counted(ladder_id: int) -> QuerySet[Meeting]:
    """A disqualified bot's totals are kept, so that it can be reinstated, but count for nothing."""
    barred = Entry.objects.filter(ladder=ladder_id, bot__disqualified=True)
    meetings = Meeting.objects.filter(ladder=ladder_id)
    return meetings.exclude(first__in=barred).exclude(second__in=barred)


def records_of(entry: Entry) -> dict[int, Tally]:
    """An entry's record against each entry that it has met, by id."""
    records = {}
    for meeting in counted(entry.ladder_id).filter(Q(first=entry) | Q(second=entry)):
        if meeting.first_id == entry.pk:
            records[meeting.second_id] = meeting.tally
        else:
            records[meeting.first_id] = meeting.tally.reversed()
    return records
