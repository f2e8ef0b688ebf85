"""A sequential test by betting, of whether some gains are above nothing on average.

A stake of 1 is bet on each gain in turn, at fair odds. If their mean is within the tolerance, the
chance that the wealth ever reaches W is at most 1/W (Ville's inequality), however the gains are
distributed and whenever one looks.
"""

import math
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from statistics import fmean
from typing import Final

PROOF: Final = 20_000
"""The wealth at which a version is stopped."""
SUSPICION: Final = 20

_BETS: Final = (0.007, 0.014, 0.026, 0.04)
"""Shares of the wealth for each point. The stake is divided, since the best is not known."""
_MOST_POINTS: Final = 20
_TOLERANCE: Final = 0.2


def winnings_on(gains: Iterable[tuple[float, float]]) -> list[float]:
    """The logarithm of what each way of betting makes of them.

    Each comes with the share of a full bet that is put on it, which must not depend on its size.
    """
    counted = [
        share * (min(max(gain, -_MOST_POINTS), _MOST_POINTS) - _TOLERANCE) for gain, share in gains
    ]
    return [sum(math.log1p(bet * gain) for gain in counted) for bet in _BETS]


def added(winnings: Sequence[float], more: Sequence[float]) -> list[float]:
    """An empty list stands for no bets yet."""
    return [sum(both) for both in zip_longest(winnings, more, fillvalue=0.0)]


def wealth_after(winnings: Sequence[float]) -> float:
    return fmean(math.exp(min(each, 100)) for each in winnings) if winnings else 1
