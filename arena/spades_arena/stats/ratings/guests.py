"""A guest's rating, from games among bots whose ratings are given."""

from collections.abc import Sequence

import numpy as np

from ..tallies import ANCHOR_ELO, ELO_PER_LOGIT, PRIOR_ELO, Z_95

_ELOS = ANCHOR_ELO + np.linspace(-4 * PRIOR_ELO, 4 * PRIOR_ELO, 961)


def par_of(partner: float, east: float, west: float) -> float:
    """The rating at which a guest would win half its games. A team is the mean of its two."""
    return east + west - partner


def rate_guest(games: Sequence[tuple[float, float]]) -> tuple[float, float]:
    """The Elo and its 95% margin, under a bot's prior. Each game is its par and the points won."""
    belief = -(((_ELOS - ANCHOR_ELO) / PRIOR_ELO) ** 2) / 2
    for par, points in games:
        lead = (_ELOS - par) / 2 / ELO_PER_LOGIT
        belief += points * lead - np.logaddexp(0, lead)
    weights = np.exp(belief - belief.max())
    elo = float(np.average(_ELOS, weights=weights))
    return elo, Z_95 * float(np.average((_ELOS - elo) ** 2, weights=weights)) ** 0.5
