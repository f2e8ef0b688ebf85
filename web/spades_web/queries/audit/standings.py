"""A ladder's running totals and ratings equal a recomputation from its matches."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from math import isclose
from operator import add

from spades_arena.stats.ratings.partnerships import MixedMatch
from spades_arena.stats.ratings.table_totals import added, totals_of

from ...models.ladders import Ladder
from ...models.matches import with_lineups
from ...models.ratings import Rating, meeting_rows
from ..partners import counted_matches
from ..ratings import RATED_FIELDS, Totals, compute_ratings, stored_meetings, stored_totals


def check_ladder(ladder: Ladder) -> Iterator[str]:
    entries = {entry.pk: entry for entry in ladder.entries.select_related("version__bot__owner")}
    meetings, tables = _from_matches(ladder, {e.version_id: pk for pk, e in entries.items()})
    totals = {**meetings, **tables}
    stored = {**stored_meetings(ladder), **(stored_totals(ladder) if ladder.is_drawn else {})}
    for bots in sorted(totals.keys() | stored.keys()):
        if list(totals.get(bots, ())) != list(stored.get(bots, ())):
            first, *others = (str(entries[pk].version) for pk in bots)
            against = ", ".join(others)
            yield f"On {ladder}, the totals of {first} against {against} are not their matches'."
    if ladder.fitted_revision < ladder.revision:
        return  # A result came in just now, and the ratings will follow from the totals.
    ratings = Rating.objects.filter(entry__ladder=ladder).in_bulk()
    for fresh in compute_ratings(ladder, tables if ladder.is_drawn else meetings):
        kept = ratings.get(fresh.entry_id)
        if wrong := [name for name in RATED_FIELDS if not _agree(fresh, kept, name)]:
            version = entries[fresh.entry_id].version
            yield f"On {ladder}, a recomputation gives {version} another {', '.join(wrong)}."


def _from_matches(ladder: Ladder, entry_of: dict[int, int]) -> tuple[Totals, Totals]:
    """The meetings, and the totals of its tables."""
    meetings: dict[tuple[int, ...], tuple[int, ...]] = {}
    tables: dict[tuple[int, ...], list[int]] = defaultdict(list)
    unused = ("digest", "isolation", "rule_options", *(() if ladder.is_drawn else ("games",)))
    matches = counted_matches(ladder).defer(*unused).order_by("seed" if ladder.is_drawn else "pk")
    for seed, table in groupby(with_lineups(matches).iterator(500), lambda match: match.seed):
        mixed = []
        for match in table:
            for two, counts in meeting_rows(match, entry_of):
                meetings[two] = tuple(map(add, counts, meetings.get(two, [0] * len(counts))))
            if ladder.is_drawn:
                bots = tuple(entry_of[version.pk] for version in match.versions)
                mixed.append(MixedMatch(seed, bots, match.games))
        for four, totals in totals_of(mixed).items():
            tables[four] = added(tables[four], totals)
    return {two: counts for two, counts in meetings.items() if any(counts)}, tables


def _agree(fresh: Rating, kept: Rating | None, name: str) -> bool:
    if kept is None:
        return False
    values = getattr(fresh, name), getattr(kept, name)
    # Another machine's processor may round the fit differently.
    return isclose(*values, abs_tol=0.01) if isinstance(values[0], float) else len(set(values)) == 1
