"""Bringing a ladder's stored ratings up to date. The scheduler does it, never a request."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Final

import numpy as np
from django.db import transaction
from django.db.models import F
from numpy.typing import NDArray

from spades_arena.house.catalogue import ANCHOR, OWNER
from spades_arena.ratings.fit import fit
from spades_arena.ratings.placings import place

from .house_records import house_bots_owed
from .meetings import counted
from .models import Ladder, Meeting, Rating, RatingPoint, State

RATED_FIELDS: Final = tuple(f.name for f in Rating._meta.fields if f.name not in ("entry", "trend"))
"""What follows from the totals alone."""
_TREND: Final = 16


def stored_totals(ladder: Ladder) -> list[tuple[int, ...]]:
    columns = ("first", "second", *Meeting.COUNTS, *Meeting.FAULTS)
    return list(counted(ladder.pk).values_list(*columns))


def compute_ratings(ladder: Ladder, totals: Sequence[tuple[int, ...]]) -> list[Rating]:
    """Unsaved ratings for every entry. Read the totals first, so that they name no newer entry."""
    states = dict(ladder.entries.values_list("pk", "state"))
    anchor = ladder.entries.filter(
        bot__owner__username=OWNER, bot__name=ANCHOR[0], version__number=ANCHOR[1]
    ).first()
    rows = np.array(totals, dtype=np.int64).reshape(-1, 12)
    fitted = fit(states, rows[:, :10], anchor.pk if anchor else None)
    records = _records(fitted.ids, rows)
    playing = {entry for entry, state in states.items() if state == State.ACTIVE}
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


def refit(ladder: Ladder) -> None:
    """The fit runs outside any lock. A result that lands meanwhile leaves the ladder due again."""
    ratings = compute_ratings(ladder, stored_totals(ladder))
    with transaction.atomic():
        # Of two schedulers, the one that read the older revision must not write last.
        behind = Ladder.objects.filter(pk=ladder.pk, fitted_revision__lt=ladder.revision)
        if not behind.update(fitted_revision=ladder.revision):
            return
        stored = Rating.objects.filter(entry__ladder=ladder)
        games = F("wins") + F("draws") + F("losses")
        before = {row[0]: row[1:] for row in stored.values_list("entry", games, "trend")}
        points = []
        for new in ratings:
            games_before, new.trend = before[new.entry_id]
            if new.margin and new.games != games_before:
                new.trend = [*new.trend, round(new.elo)][-_TREND:]
                point = RatingPoint(games=new.games, elo=new.elo, margin=new.margin)
                point.entry_id, point.season = new.entry_id, ladder.season
                points.append(point)
        fields = (*RATED_FIELDS, "trend")
        Rating.objects.bulk_create(
            ratings, update_conflicts=True, unique_fields=["entry"], update_fields=fields
        )
        RatingPoint.objects.bulk_create(points)


def refit_changed() -> None:
    for ladder in Ladder.objects.filter(fitted_revision__lt=F("revision")):
        refit(ladder)
