"""From ratings to standings: ranks, the ranks a bot could hold, and who still needs games."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import NDArray

from ..tallies import PROVISIONAL_GAMES, PROVISIONAL_MARGIN, Z_95
from .fit import Fit

CLOSE_ENOUGH: Final = 40
"""Once two bots' difference is known to within this much, which is ahead is left undecided."""
MOST_GAMES: Final = 2000
"""No bot asks for games beyond this, so a ladder always comes to rest."""


@dataclass(frozen=True)
class Placing:
    position: int
    """Its row in the standings, which is its rank unless it is provisional."""
    rank: int | None
    best_rank: int | None
    worst_rank: int | None
    provisional: bool
    settled: bool


def place(fit: Fit, playing: Collection[int], games: Mapping[int, int]) -> dict[int, Placing]:
    """For each id in `playing`. A range counts every bot that has played, ranked or not."""
    chosen = np.array([n for n, each in enumerate(fit.ids) if each in playing], dtype=int)
    elo, margins = fit.elo[chosen], fit.margins[chosen]
    played = np.array([games.get(fit.ids[n], 0) for n in chosen])
    provisional = (margins > PROVISIONAL_MARGIN) & (played < PROVISIONAL_GAMES)

    # Two ratings share most of their error against the anchor, so comparing their intervals
    # would understate what is known of their difference.
    covariance = fit.covariance[np.ix_(chosen, chosen)]
    own = np.diag(covariance)
    gap_margins = Z_95 * np.sqrt(np.maximum(own[:, None] + own - 2 * covariance, 0))
    lead = elo[:, None] - elo
    is_known = (played > 0) | ~provisional
    others = ~np.eye(len(chosen), dtype=bool)
    ahead = (lead > gap_margins) & is_known & is_known[:, None]
    surely_above = ahead.sum(axis=0)
    not_surely_below = (others & is_known & ~ahead).sum(axis=1)

    undecided = others & ~provisional & (np.abs(lead) <= gap_margins) & (gap_margins > CLOSE_ENOUGH)
    knows_less = (own[:, None] >= own) | (played >= MOST_GAMES)
    is_anchor = margins == 0
    wanting = (undecided & knows_less).any(axis=1) & (played < MOST_GAMES) & ~is_anchor

    rows = _rows(elo, provisional, is_known, ahead)
    return {
        fit.ids[index]: Placing(
            rows[n],
            None if provisional[n] else rows[n],
            1 + int(surely_above[n]) if is_known[n] else None,
            1 + int(not_surely_below[n]) if is_known[n] else None,
            bool(provisional[n]),
            not (provisional[n] or wanting[n]),
        )
        for n, index in enumerate(chosen)
    }


def _rows(
    elo: NDArray[np.float64],
    provisional: NDArray[np.bool_],
    is_known: NDArray[np.bool_],
    ahead: NDArray[np.bool_],
) -> dict[int, int]:
    """A provisional bot goes just above the highest that it is surely ahead of, and no higher.

    So a lucky start does not top the standings, and a bot that has proved itself is not kept down.
    """
    height = np.where(provisional, -np.inf, elo)
    for n in np.argsort(elo):
        if provisional[n]:
            height[n] = height[ahead[n]].max(initial=-np.inf)
    order = np.lexsort((-elo, ~is_known, -height))
    return {int(n): row for row, n in enumerate(order, 1)}
