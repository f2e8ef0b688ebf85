"""A Bradley-Terry fit over all games at once, so that their order does not matter."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..tallies import ANCHOR_ELO, ELO_PER_LOGIT, PAIR_SCORES, PRIOR_ELO, Z_95

Floats: TypeAlias = NDArray[np.float64]
Rows: TypeAlias = Sequence[Sequence[int]] | NDArray[np.int64]
"""Each is two bots' ids, the first one's wins, draws and losses, and the five counts of samples."""

PRIOR_PRECISION: Final = (ELO_PER_LOGIT / PRIOR_ELO) ** 2
PSEUDO_PAIRS: Final = 4


@dataclass(frozen=True)
class Fit:
    """Arrays are in the order of `ids`."""

    ids: tuple[int, ...]
    elo: Floats
    covariance: Floats

    @property
    def margins(self) -> Floats:
        """Half the width of each 95% interval."""
        return Z_95 * np.sqrt(np.maximum(np.diag(self.covariance), 0))


class _Meetings:
    """The rows as columns, with ids turned into positions."""

    def __init__(self, ids: Sequence[int], rows: Rows) -> None:
        given = np.array(rows, dtype=np.int64).reshape(-1, 10)
        given = given[given[:, 5:].any(axis=1)]
        # Sorted, so that even the rounding is the same whatever order the rows came in.
        given = given[np.lexsort((given[:, 1], given[:, 0]))]
        self.size = len(ids)
        self.first, self.second = np.searchsorted(ids, given[:, :2].T)
        self.games = given[:, 2:5].sum(axis=1).astype(float)
        self.points = given[:, 2] + given[:, 3] / 2
        self.samples = given[:, 5:].astype(float)

    def expected(self, strengths: Floats) -> Floats:
        chances: Floats = (1 + np.tanh((strengths[self.first] - strengths[self.second]) / 2)) / 2
        return chances

    def by_bot(self, of_first: Floats, of_second: Floats) -> Floats:
        sums = np.bincount(self.first, of_first, self.size)
        return (sums + np.bincount(self.second, of_second, self.size)).astype(float)

    def matrix(self, weights: Floats) -> Floats:
        """The precision that the prior and meetings of these weights give the strengths."""
        matrix = np.diag(self.by_bot(weights, weights) + PRIOR_PRECISION)
        np.subtract.at(matrix, (self.first, self.second), weights)
        np.subtract.at(matrix, (self.second, self.first), weights)
        return matrix

    def log_posterior(self, strengths: Floats) -> float:
        gaps = strengths[self.first] - strengths[self.second]
        likelihood = self.points @ gaps - self.games @ np.logaddexp(0, gaps)
        return float(likelihood - PRIOR_PRECISION * (strengths @ strengths) / 2)


def fit(ids: Iterable[int], rows: Rows, anchor: int | None) -> Fit:
    """`anchor` is the id whose rating is fixed."""
    ordered = tuple(sorted(ids))
    meetings = _Meetings(ordered, rows)
    free = np.array([each != anchor for each in ordered], dtype=bool)
    block = np.ix_(free, free)

    strengths = np.zeros(len(ordered))
    for _ in range(100):
        expected = meetings.expected(strengths)
        surplus = meetings.points - meetings.games * expected
        gradient = meetings.by_bot(surplus, -surplus) - PRIOR_PRECISION * strengths
        curvature = meetings.matrix(meetings.games * expected * (1 - expected))[block]
        step = np.zeros(len(ordered))
        step[free] = np.linalg.solve(curvature, gradient[free])
        before = meetings.log_posterior(strengths)
        while _size(step) > 0.1 and meetings.log_posterior(strengths + step) < before:
            step /= 2
        strengths += step
        if _size(step) < 1e-5:
            break

    # The curvature alone would treat games as independent. The sandwich measures how much the
    # results of pairs really vary, which is less when luck cancels and more when a fault strikes.
    inverse = np.linalg.inv(curvature)
    noise = meetings.matrix(_variance_of_points(meetings, expected))[block]
    covariance = np.zeros((len(ordered), len(ordered)))
    covariance[block] = inverse @ noise @ inverse * ELO_PER_LOGIT**2
    return Fit(ordered, ANCHOR_ELO + ELO_PER_LOGIT * strengths, covariance)


def _size(step: Floats) -> float:
    return float(np.abs(step).max(initial=0))


def _variance_of_points(meetings: _Meetings, expected: Floats) -> Floats:
    count = meetings.samples.sum(axis=1)
    squares = (meetings.samples * (np.array(PAIR_SCORES) - expected[:, None]) ** 2).sum(axis=1)
    if_independent = count * expected * (1 - expected) / 2
    # A few pairs, or one-sided ones, say little of how results vary: a clean sweep has no spread
    # at all. So the measured spread is mixed with that of independent games, which takes over when
    # either bot has had few pairs that could have gone both ways.
    even_pairs = 8 * meetings.by_bot(if_independent, if_independent)
    evidence = np.minimum(even_pairs[meetings.first], even_pairs[meetings.second])
    mixed = (evidence * squares + PSEUDO_PAIRS * if_independent) / (evidence + PSEUDO_PAIRS)
    variance: Floats = (meetings.games / count) ** 2 * mixed
    return variance
