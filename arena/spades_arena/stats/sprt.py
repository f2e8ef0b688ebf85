"""A sequential probability ratio test on the outcomes of pairs, or on their gains.

A hypothesis fixes only the mean score. Its likelihood is that of the best-fitting distribution over
the outcomes with that mean, which may give weight to outcomes not yet seen. So no variance is
estimated, and a run of level pairs is evidence like any other: a bot that is really ahead would
have to win a pair now and then.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Final

from spades_arena.errors import UsageError

from .tallies import PAIR_SCORES, win_chance

_WIDEST_ELO: Final = 1000
_MARGIN: Final = math.log(1.5)
"""Added to Wald's bounds. They suppose known distributions; with fitted ones, and nearly every pair
level, they allow a third more errors than stated."""


class Verdict(StrEnum):
    STRONGER = "stronger"
    NOT_STRONGER = "not-stronger"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Sprt:
    """A lead of `elo0` or less is called stronger with a chance of at most `alpha`.

    A lead of `elo1` or more is called not stronger with a chance of at most `beta`.
    """

    elo0: float = 0
    elo1: float = 20
    alpha: float = 0.05
    beta: float = 0.05

    def __post_init__(self) -> None:
        if not -_WIDEST_ELO <= self.elo0 < self.elo1 <= _WIDEST_ELO:
            raise UsageError(
                f"elo0 must be less than elo1, and both between -{_WIDEST_ELO} and {_WIDEST_ELO}; "
                f"they are {self.elo0:g} and {self.elo1:g}."
            )
        for name, rate in (("alpha", self.alpha), ("beta", self.beta)):
            if not 0 < rate < 0.5:
                raise UsageError(f"{name} must be above 0 and below 0.5, not {rate:g}.")

    @property
    def bounds(self) -> tuple[float, float]:
        """The evidence at which the test stops: for not stronger, and for stronger."""
        return (
            math.log(self.beta) - math.log1p(-self.alpha) - _MARGIN,
            math.log1p(-self.beta) - math.log(self.alpha) + _MARGIN,
        )

    def evidence(self, samples: Sequence[int]) -> float:
        """The log-likelihood ratio of `elo1` to `elo0`, given the counts of the five outcomes."""
        seen = [(n, score - 0.5) for n, score in zip(samples, PAIR_SCORES, strict=True) if n]
        return evidence_of(seen, (win_chance(self.elo0) - 0.5, win_chance(self.elo1) - 0.5), 0.5)

    def verdict(self, samples: Sequence[int]) -> Verdict:
        return self.verdict_on(self.evidence(samples))

    def verdict_on(self, evidence: float) -> Verdict:
        lower, upper = self.bounds
        if evidence >= upper:
            return Verdict.STRONGER
        return Verdict.NOT_STRONGER if evidence <= lower else Verdict.UNDECIDED


def evidence_of(
    seen: Sequence[tuple[int, float]], means: tuple[float, float], reach: float
) -> float:
    """The log-likelihood ratio of the second mean to the first.

    `seen` has each value after its count, in rising order. Any value within `reach` of 0 may occur.
    """
    return _misfit(seen, means[0], reach) - _misfit(seen, means[1], reach)


def _misfit(samples: Sequence[tuple[int, float]], mean: float, reach: float) -> float:
    """The log-likelihood that is lost by insisting on this mean.

    By duality it is the most of sum(n log(1 + tilt gap)), over tilts that leave 1 + tilt gap at or
    above zero for every possible value. That is concave: Newton's method, kept in a bracket.
    """
    if not samples:
        return 0.0
    seen = [(n, value - mean) for n, value in samples]
    least, most = samples[0][1], samples[-1][1]
    low, high = -1 / (max(most, reach) - mean), 1 / (mean - min(least, -reach))
    for edge, barrier in ((low, most >= reach), (high, least <= -reach)):
        if not barrier and edge * sum(n * gap / (1 + edge * gap) for n, gap in seen) >= 0:
            return sum(n * math.log1p(edge * gap) for n, gap in seen)
    tilt = 0.0
    for _ in range(100):
        slope = curvature = 0.0
        for n, gap in seen:
            ratio = gap / (1 + tilt * gap)
            slope += n * ratio
            curvature += n * ratio * ratio
        if slope * slope <= 1e-12 * curvature:
            break
        low, high = (tilt, high) if slope > 0 else (low, tilt)
        tilt += slope / curvature
        if not low < tilt < high:
            tilt = (low + high) / 2
    return sum(n * math.log1p(tilt * gap) for n, gap in seen)
