"""A ladder's ratings, worked out from its running totals."""

from array import array
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from spades_arena.stats.ratings.drawn_fit import fit_drawn
from spades_arena.stats.ratings.fit import fit
from spades_arena.stats.ratings.placings import place
from spades_arena.stats.ratings.table_totals import records_in

from ..models.entries import IS_ANCHOR, EntryState
from ..models.ladders import Ladder
from ..models.ratings import Meeting, Rating, TableTotals
from .meetings import house_bots_owed

Totals: TypeAlias = Mapping[tuple[int, ...], Sequence[int]]
"""By their entries: two for a `Meeting`, and with drawn partners four for `TableTotals`."""

RATED_FIELDS: Final = tuple(f.name for f in Rating._meta.fields if f.name not in ("entry", "trend"))
"""What follows from the totals alone."""


def stored_meetings(ladder: Ladder) -> Totals:
    rows = ladder.meetings.values_list("first", "second", *Meeting.COUNTS, *Meeting.FAULTS)
    return {row[:2]: row[2:] for row in rows if any(row[2:])}


def stored_totals(ladder: Ladder) -> Totals:
    """Those that the fit needs."""
    if not ladder.is_drawn:
        return stored_meetings(ladder)
    rows = ladder.table_totals.values_list(*TableTotals.FOUR, "totals")
    return {row[:4]: array("i", row[4]) for row in rows.iterator() if row[4]}


def compute_ratings(ladder: Ladder, totals: Totals) -> list[Rating]:
    """Unsaved ratings for every entry. Read the totals first, so that they name no newer entry."""
    states = {entry.pk: entry.state for entry in ladder.entries.only("ladder")}
    anchor = ladder.entries.filter(IS_ANCHOR).values_list("pk", flat=True).first()
    # A disqualified bot's totals are kept, so that it can be reinstated, but count for nothing.
    if barred := set(ladder.entries.filter(bot__disqualified=True).values_list("pk", flat=True)):
        totals = {bots: counts for bots, counts in totals.items() if barred.isdisjoint(bots)}
    if ladder.is_drawn:
        fitted = fit_drawn(states, totals, anchor)
        records = {entry: [0] * 4 for entry in states} | records_in(totals.items())
    else:
        rows = np.array([(*bots, *counts) for bots, counts in totals.items()], dtype=np.int64)
        fitted = fit(states, rows.reshape(-1, 12)[:, :10], anchor)
        records = _records(fitted.ids, rows.reshape(-1, 12))
    playing = {entry for entry, state in states.items() if state == EntryState.ACTIVE}
    placings = place(fitted, playing, {entry: sum(record[:3]) for entry, record in records.items()})
    for owing in house_bots_owed(ladder).keys() & placings.keys():
        placings[owing] = replace(placings[owing], settled=False)
    return [
        Rating(
            entry_id=entry,
            elo=float(elo),
            margin=float(margin),
            **dict(zip(("wins", "draws", "losses", "faults"), records[entry], strict=True)),
            **(vars(placings[entry]) if entry in placings else {}),
        )
        for entry, elo, margin in zip(fitted.ids, fitted.elo, fitted.margins, strict=True)
    ]


def _records(entries: Sequence[int], totals: NDArray[np.int64]) -> dict[int, list[int]]:
    """Each entry's wins, draws, losses and faults. `entries` are in order."""
    first, second, wins, draws, losses, *_, first_faults, second_faults = totals.T
    sums = np.zeros((len(entries), 4), dtype=np.int64)
    for side, counts in (
        (first, (wins, draws, losses, first_faults)),
        (second, (losses, draws, wins, second_faults)),
    ):
        np.add.at(sums, np.searchsorted(entries, side), np.column_stack(counts))
    return dict(zip(entries, sums.tolist(), strict=True))
