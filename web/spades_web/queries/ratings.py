"""A ladder's ratings, worked out from its running totals, or with drawn partners its matches."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Final

import numpy as np
from numpy.typing import NDArray

from spades_arena.bots.house.catalogue import ANCHOR, OWNER
from spades_arena.stats.ratings import partnerships
from spades_arena.stats.ratings.drawn_fit import fit_drawn
from spades_arena.stats.ratings.fit import fit
from spades_arena.stats.ratings.placings import place

from ..models.entries import EntryState
from ..models.ladders import Ladder
from ..models.ratings import Meeting, Rating
from .meetings import counted, house_bots_owed
from .partners import counted_matches, mixed_matches

RATED_FIELDS: Final = tuple(f.name for f in Rating._meta.fields if f.name not in ("entry", "trend"))
"""What follows from the totals alone."""


def stored_totals(ladder: Ladder) -> list[tuple[int, ...]]:
    columns = ("first", "second", *Meeting.COUNTS, *Meeting.FAULTS)
    return list(counted(ladder.pk).values_list(*columns))


def compute_ratings(ladder: Ladder, totals: Sequence[tuple[int, ...]]) -> list[Rating]:
    """Unsaved ratings for every entry. Read the totals first, so that they name no newer entry."""
    matches = mixed_matches(ladder, counted_matches(ladder)) if ladder.is_drawn else None
    states = {entry.pk: entry.state for entry in ladder.entries.only("ladder")}
    anchor = ladder.entries.filter(
        bot__owner__username=OWNER, bot__name=ANCHOR[0], version__number=ANCHOR[1]
    ).first()
    if matches is None:
        rows = np.array(totals, dtype=np.int64).reshape(-1, 12)
        fitted = fit(states, rows[:, :10], anchor.pk if anchor else None)
        records = _records(fitted.ids, rows)
    else:
        fitted = fit_drawn(states, matches, anchor.pk if anchor else None)
        records = {entry: [0] * 4 for entry in states} | {
            entry: [record.wins, record.draws, record.losses, faults]
            for entry, (record, faults) in partnerships.records(matches).items()
        }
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
            **(asdict(placings[entry]) if entry in placings else {}),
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
