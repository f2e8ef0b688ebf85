"""A rating for each bot from games between drawn partners. docs/ratings.md has the reasons.

A team is as strong as the mean of its two bots. First each bot's *skill* is fitted to the games
that were played out. Then each bot is rated by itself, with the others held at their skill, on
those games and on the ones that it forfeited. For a bot with no forfeit, the two are equal.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Final

import numpy as np
from numpy.typing import NDArray

from ..tallies import ANCHOR_ELO, ELO_PER_LOGIT
from .fit import PRIOR_PRECISION, PSEUDO_PAIRS, Fit, Floats
from .table_totals import COUNTS, FORFEITS, HALF_POINTS, PLACES, PLAYED, Four, products_in

_SHARES: Final = np.array([0.5, 0.5, -0.5, -0.5])
_LONGEST_STEP: Final = 1.0
_FOURS_AT_ONCE: Final = 250


class Lineups:
    """Three rows for each four bots: one for each way of making partners of them."""

    def __init__(self, ids: Sequence[int], totals: Mapping[Four, Sequence[int]]) -> None:
        fours = sorted(totals)  # So that even the rounding is the same in any order.
        self._totals = [totals[four] for four in fours]
        self.size = len(ids)
        self.fours = np.searchsorted(ids, np.array(fours, dtype=int).reshape(-1, 4))
        self.bots = self.fours[:, PLACES].reshape(-1, 4)
        sums = np.zeros((len(fours), COUNTS))
        for part, products in self.in_parts():
            sums[part] = products[:, 0]
        self.played: Floats = sums[:, PLAYED:HALF_POINTS].ravel()
        self.points: Floats = sums[:, HALF_POINTS:FORFEITS].ravel() / 2
        self.forfeits: Floats = sums[:, FORFEITS:].reshape(-1, 4)

    def in_parts(self) -> Iterator[tuple[slice, Floats]]:
        """Some of the fours and their products, which are too large to unpack all at once."""
        for start in range(0, len(self._totals), _FOURS_AT_ONCE):
            part = slice(start, start + _FOURS_AT_ONCE)
            yield part, products_in(self._totals[part])

    def by_bot(self, values: Floats) -> Floats:
        return np.bincount(self.bots.ravel(), values.ravel(), self.size).astype(float)

    def matrix(self, weights: Floats) -> Floats:
        """The sum of each row's shares times themselves, with a weight for each of its bots."""
        matrix = np.zeros((self.size, self.size))
        for place, share in enumerate(_SHARES):
            cells = self.bots * self.size + self.bots[:, place, None]
            np.add.at(matrix.ravel(), cells.ravel(), (weights * _SHARES * share).ravel())
        return matrix

    def leads(self, skills: Floats, ratings: Floats) -> Floats:
        """Team a's lead in each row, four times over: with each bot in turn at its rating."""
        lead = skills[self.bots] @ _SHARES
        leads: Floats = lead[:, None] + _SHARES * (ratings - skills)[self.bots]
        return leads

    def surplus(self, chances: Floats, forfeits: Floats) -> Floats:
        """Team a's points less those expected, in the games that count for each bot."""
        games = self.played[:, None] + forfeits
        surplus: Floats = self.points[:, None] + forfeits * (_SHARES < 0) - games * chances
        return surplus


def _scatter(matrix: Floats, bots: NDArray[np.intp], blocks: Floats) -> None:
    """Each block is for four bots at their ratings, and then at their skills."""
    index = np.hstack([bots, bots + len(matrix) // 2])
    cells = index[:, :, None] * len(matrix) + index[:, None, :]
    np.add.at(matrix.ravel(), cells.ravel(), blocks.ravel())


def _chance(leads: Floats) -> Floats:
    chances: Floats = (1 + np.tanh(leads / 2)) / 2
    return chances


def fit_drawn(ids: Iterable[int], totals: Mapping[Four, Sequence[int]], anchor: int | None) -> Fit:
    """`anchor` is the id whose rating is fixed. With none, the ratings average 1500."""
    ordered = tuple(sorted(ids))
    return fit_lineups(ordered, Lineups(ordered, totals), anchor)


def fit_lineups(ids: tuple[int, ...], lineups: Lineups, anchor: int | None) -> Fit:
    free = np.array([each != anchor for each in ids], dtype=bool)
    skills, inverse = _skills(lineups, free)
    ratings, weights = _ratings(lineups, free, skills)

    # How a rating follows its own games' surplus, and, through the others' skills, everyone's.
    own = np.diag(free / (lineups.by_bot(weights * _SHARES**2) + PRIOR_PRECISION))
    others = lineups.matrix(weights)
    np.fill_diagonal(others, 0)
    response = np.hstack([own, -own @ others @ inverse])
    if anchor is None:
        ratings, response = ratings - ratings.mean(), response - response.mean(axis=0)
    covariance = response @ _noise(lineups, skills, ratings) @ response.T
    return Fit(ids, ANCHOR_ELO + ELO_PER_LOGIT * ratings, covariance * ELO_PER_LOGIT**2)


def _skills(lineups: Lineups, free: NDArray[np.bool_]) -> tuple[Floats, Floats]:
    """Also the inverse of the curvature there."""
    skills, inverse = np.zeros(lineups.size), np.zeros((lineups.size, lineups.size))
    block, none = np.ix_(free, free), np.zeros(4)
    for _ in range(100):
        chances = _chance(lineups.leads(skills, skills))
        gradient = (
            lineups.by_bot(_SHARES * lineups.surplus(chances, none)) - PRIOR_PRECISION * skills
        )
        curvature = lineups.matrix(lineups.played[:, None] * chances * (1 - chances))
        inverse[block] = np.linalg.inv((curvature + PRIOR_PRECISION * np.eye(lineups.size))[block])
        step = inverse @ gradient
        length = np.abs(step).max(initial=0)
        skills += step / max(1, length / _LONGEST_STEP)
        if length < 1e-6:
            break
    return skills, inverse


def _ratings(lineups: Lineups, free: NDArray[np.bool_], skills: Floats) -> tuple[Floats, Floats]:
    """Also the weight that each row has for each of its bots."""
    ratings = skills.copy()
    for _ in range(100):
        chances = _chance(lineups.leads(skills, ratings))
        weights = (lineups.played[:, None] + lineups.forfeits) * chances * (1 - chances)
        gradient = lineups.by_bot(_SHARES * lineups.surplus(chances, lineups.forfeits))
        curvature = lineups.by_bot(weights * _SHARES**2) + PRIOR_PRECISION
        step = free * (gradient - PRIOR_PRECISION * ratings) / curvature
        ratings += np.clip(step, -_LONGEST_STEP, _LONGEST_STEP)
        if np.abs(step).max(initial=0) < 1e-6:
            break
    return ratings, weights


def _noise(lineups: Lineups, skills: Floats, ratings: Floats) -> Floats:
    """The covariance of each bot's surplus at its rating, and then of each one's at its skill.

    As in `fit`, the samples' spread is mixed with that of independent games while they are few.
    """
    at_skill = _chance(lineups.leads(skills, skills))
    at_rating = _chance(lineups.leads(skills, ratings))
    variance = lineups.played[:, None] * at_skill * (1 - at_skill)
    own_variance = (lineups.played[:, None] + lineups.forfeits) * at_rating * (1 - at_rating)
    evidence = (2 / 3 * lineups.by_bot(own_variance))[lineups.fours].min(axis=1, initial=np.inf)
    trust = evidence / (evidence + PSEUDO_PAIRS)

    noise: Floats = np.tile(PRIOR_PRECISION * np.eye(lineups.size), (2, 2))
    shares = np.tile(_SHARES, 2)
    for part, products in lineups.in_parts():
        rows = slice(3 * part.start, 3 * part.stop)
        blocks = variance[rows, :1, None] * np.outer(shares, shares)
        blocks[:, range(4), range(4)] += (own_variance[rows] - variance[rows]).clip(0) * _SHARES**2
        if_independent = np.repeat(1 - trust[part], 3)[:, None, None] * blocks
        _scatter(noise, lineups.bots[rows], if_independent)

        worth = _surplus_of_counts(at_rating[rows], at_skill[rows])
        measured = trust[part, None, None] * (worth @ products @ worth.transpose(0, 2, 1))
        _scatter(noise, lineups.fours[part], measured)
    return noise


def _surplus_of_counts(at_rating: Floats, at_skill: Floats) -> Floats:
    """For each four, what each of a sample's counts adds to the eight surpluses of `_noise`."""
    worth = np.zeros((len(at_rating) // 3, 8, COUNTS))
    for (way, place), bot in np.ndenumerate(PLACES):
        share, own = _SHARES[place], at_rating[way::3, place]
        worth[:, bot, PLAYED + way] = -share * own
        worth[:, bot, FORFEITS + 4 * way + place] = share * ((share < 0) - own)
        worth[:, 4 + bot, PLAYED + way] = -share * at_skill[way::3, place]
        worth[:, [bot, 4 + bot], HALF_POINTS + way] = share / 2
    return worth
