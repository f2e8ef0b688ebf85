"""A ladder's running totals and ratings equal a recomputation from its matches."""

from collections.abc import Iterator
from math import isclose
from operator import add

from ...models.ladders import Ladder
from ...models.matches import with_lineups
from ...models.ratings import Meeting, Rating, meeting_rows
from ..partners import counted_matches
from ..ratings import RATED_FIELDS, compute_ratings

Totals = dict[tuple[int, int], tuple[int, ...]]


def check_ladder(ladder: Ladder) -> Iterator[str]:
    entries = {entry.pk: entry for entry in ladder.entries.select_related("version__bot__owner")}
    totals = _from_matches(ladder, {entry.version_id: pk for pk, entry in entries.items()})
    rows = ladder.meetings.values_list("first", "second", *Meeting.COUNTS, *Meeting.FAULTS)
    stored = {row[:2]: row[2:] for row in rows if any(row[2:])}
    for pair in sorted(totals.keys() | stored.keys()):
        if totals.get(pair) != stored.get(pair):
            first, second = (entries[pk].version for pk in pair)
            yield f"On {ladder}, the totals of {first} against {second} are not their matches'."
    if ladder.fitted_revision < ladder.revision:
        return  # A result came in just now, and the ratings will follow from the totals.
    barred = {pk for pk, entry in entries.items() if entry.version.bot.disqualified}
    counted = [(*pair, *counts) for pair, counts in totals.items() if barred.isdisjoint(pair)]
    ratings = Rating.objects.filter(entry__ladder=ladder).in_bulk()
    for fresh in compute_ratings(ladder, counted):
        kept = ratings.get(fresh.entry_id)
        if wrong := [name for name in RATED_FIELDS if not _agree(fresh, kept, name)]:
            version = entries[fresh.entry_id].version
            yield f"On {ladder}, a recomputation gives {version} another {', '.join(wrong)}."


def _from_matches(ladder: Ladder, entry_of: dict[int, int]) -> Totals:
    totals: Totals = {}
    unused = ("digest", "isolation", "rule_options", *(() if ladder.is_drawn else ("games",)))
    for match in with_lineups(counted_matches(ladder).defer(*unused)).iterator(chunk_size=500):
        for pair, counts in meeting_rows(match, entry_of):
            totals[pair] = tuple(map(add, counts, totals[pair])) if pair in totals else counts
    return {pair: counts for pair, counts in totals.items() if any(counts)}


def _agree(fresh: Rating, kept: Rating | None, name: str) -> bool:
    if kept is None:
        return False
    values = getattr(fresh, name), getattr(kept, name)
    # Another machine's processor may round the fit differently.
    return isclose(*values, abs_tol=0.01) if isinstance(values[0], float) else len(set(values)) == 1
