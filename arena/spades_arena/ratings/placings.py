"""From ratings to a table: ranks, the ranks a bot could hold, and who still needs games."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Final

import numpy as np

from .fit import Fit
from .tallies import PROVISIONAL_GAMES, PROVISIONAL_MARGIN, Z_95

CLOSE_ENOUGH: Final = 40
"""Once two bots' difference is known to within this much, which is ahead is left undecided."""
MOST_GAMES: Final = 2000
"""No bot asks for games beyond this, so a ladder always comes to rest."""


@dataclass(frozen=True)
class Placing:
    rank: int | None
    best_rank: int
    worst_rank: int
    provisional: bool
    settled: bool


def place(fit: Fit, playing: Collection[int], games: Mapping[int, int]) -> dict[int, Placing]:
    """For each id in `playing`. A range counts only the ranked bots, and the bot itself."""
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
    rivals = ~provisional & ~np.eye(len(chosen), dtype=bool)
    surely_above = (rivals & (-lead > gap_margins)).sum(axis=1)
    not_surely_below = (rivals & (lead <= gap_margins)).sum(axis=1)

    undecided = rivals & (np.abs(lead) <= gap_margins) & (gap_margins > CLOSE_ENOUGH)
    knows_less = (own[:, None] >= own) | (played >= MOST_GAMES)
    is_anchor = margins == 0
    wanting = (undecided & knows_less).any(axis=1) & (played < MOST_GAMES) & ~is_anchor

    order = [n for n in np.argsort(-elo, kind="stable") if not provisional[n]]
    ranks = {int(n): rank for rank, n in enumerate(order, 1)}
    return {
        fit.ids[position]: Placing(
            ranks.get(n),
            1 + int(surely_above[n]),
            1 + int(not_surely_below[n]),
            bool(provisional[n]),
            not (provisional[n] or wanting[n]),
        )
        for n, position in enumerate(chosen)
    }
