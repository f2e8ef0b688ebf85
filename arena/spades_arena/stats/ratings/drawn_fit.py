"""A rating for each bot from games between drawn partners. docs/ratings.md has the reasons.

A team is as strong as the mean of its two bots. First each bot's *skill* is fitted to the games
that were played out. Then each bot is rated by itself, with the others held at their skill, on
those games and on the ones that it forfeited. For a bot with no forfeit, the two are equal.
"""

from collections.abc import Hashable, Iterable, Sequence
from typing import Final

import numpy as np
from numpy.typing import NDArray

from ..tallies import ANCHOR_ELO, ELO_PER_LOGIT
from .fit import PRIOR_PRECISION, PSEUDO_PAIRS, Fit, Floats
from .partnerships import MixedMatch, culprit, points_of_a

_SHARES: Final = np.array([0.5, 0.5, -0.5, -0.5])
_ONE_GAME_ONLY: Final = ("illegal-move", "error")
_LONGEST_STEP: Final = 1.0


class Pairs:
    """A row for each pair of games.

    Rows whose luck is shared are one sample: a deal's three pairs, and all that one crash hit.
    """

    def __init__(self, ids: Sequence[int], matches: Iterable[MixedMatch]) -> None:
        samples: dict[Hashable, int] = {}
        rows: list[list[float]] = []
        for joined, match in _with_joined_pairs(list(matches)):
            for pair, games in enumerate(zip(match.games[::2], match.games[1::2], strict=True)):
                key = match.table, joined.get(pair, pair)
                played = [points_of_a(game) for game in games if not game["fault"]]
                blamed = [culprit(game) for game in games]
                row = [samples.setdefault(key, len(samples)), *match.bots, len(played), sum(played)]
                rows.append(row + [blamed.count(place) for place in range(4)])
        given = np.array(rows, dtype=float).reshape(-1, 11)
        self.size = len(ids)
        self.sample = given[:, 0].astype(int)
        self.bots = np.searchsorted(ids, given[:, 1:5].astype(int))
        self.played: Floats = given[:, 5]
        self.points: Floats = given[:, 6]
        self.forfeits: Floats = given[:, 7:]

    def by_bot(self, values: Floats) -> Floats:
        return np.bincount(self.bots.ravel(), values.ravel(), self.size).astype(float)

    def matrix(self, weights: Floats) -> Floats:
        """The sum of each row's shares times themselves, with a weight for each of its bots."""
        blocks = (weights * _SHARES)[:, :, None] * _SHARES
        return _scatter(self.bots, blocks, self.size)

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


def _with_joined_pairs(
    matches: Sequence[MixedMatch],
) -> Iterable[tuple[dict[int, int], MixedMatch]]:
    """With each match, the pair that stands for each of its table's pairs that a crash hit."""
    hit: dict[Hashable, set[int]] = {}
    for match in matches:
        hit.setdefault(match.table, set()).update(
            number // 2
            for number, game in enumerate(match.games)
            if game["fault"] and game["fault"]["kind"] not in _ONE_GAME_ONLY
        )
    return ((dict.fromkeys(hit[each.table], -1), each) for each in matches)


def _scatter(index: NDArray[np.intp], blocks: Floats, size: int) -> Floats:
    cells = index[:, :, None] * size + index[:, None, :]
    return np.bincount(cells.ravel(), blocks.ravel(), size * size).reshape(size, size).astype(float)


def _chance(leads: Floats) -> Floats:
    chances: Floats = (1 + np.tanh(leads / 2)) / 2
    return chances


def fit_drawn(ids: Iterable[int], matches: Iterable[MixedMatch], anchor: int | None) -> Fit:
    """`anchor` is the id whose rating is fixed. With none, the ratings average 1500."""
    ordered = tuple(sorted(ids))
    return fit_pairs(ordered, Pairs(ordered, matches), anchor)


def fit_pairs(ids: tuple[int, ...], pairs: Pairs, anchor: int | None) -> Fit:
    free = np.array([each != anchor for each in ids], dtype=bool)
    skills, inverse = _skills(pairs, free)
    ratings, weights = _ratings(pairs, free, skills)

    # How a rating follows its own games' surplus, and, through the others' skills, everyone's.
    own = np.diag(free / (pairs.by_bot(weights * _SHARES**2) + PRIOR_PRECISION))
    others = pairs.matrix(weights)
    np.fill_diagonal(others, 0)
    response = np.hstack([own, -own @ others @ inverse])
    if anchor is None:
        ratings, response = ratings - ratings.mean(), response - response.mean(axis=0)
    covariance = response @ _noise(pairs, skills, ratings) @ response.T
    return Fit(ids, ANCHOR_ELO + ELO_PER_LOGIT * ratings, covariance * ELO_PER_LOGIT**2)


def _skills(pairs: Pairs, free: NDArray[np.bool_]) -> tuple[Floats, Floats]:
    """Also the inverse of the curvature there."""
    skills, inverse = np.zeros(pairs.size), np.zeros((pairs.size, pairs.size))
    block, none = np.ix_(free, free), np.zeros_like(pairs.forfeits)
    for _ in range(100):
        chances = _chance(pairs.leads(skills, skills))
        gradient = pairs.by_bot(_SHARES * pairs.surplus(chances, none)) - PRIOR_PRECISION * skills
        curvature = pairs.matrix(pairs.played[:, None] * chances * (1 - chances))
        inverse[block] = np.linalg.inv((curvature + PRIOR_PRECISION * np.eye(pairs.size))[block])
        step = inverse @ gradient
        length = np.abs(step).max(initial=0)
        skills += step / max(1, length / _LONGEST_STEP)
        if length < 1e-6:
            break
    return skills, inverse


def _ratings(pairs: Pairs, free: NDArray[np.bool_], skills: Floats) -> tuple[Floats, Floats]:
    """Also the weight that each row has for each of its bots."""
    ratings = skills.copy()
    for _ in range(100):
        chances = _chance(pairs.leads(skills, ratings))
        weights = (pairs.played[:, None] + pairs.forfeits) * chances * (1 - chances)
        gradient = pairs.by_bot(_SHARES * pairs.surplus(chances, pairs.forfeits))
        curvature = pairs.by_bot(weights * _SHARES**2) + PRIOR_PRECISION
        step = free * (gradient - PRIOR_PRECISION * ratings) / curvature
        ratings += np.clip(step, -_LONGEST_STEP, _LONGEST_STEP)
        if np.abs(step).max(initial=0) < 1e-6:
            break
    return ratings, weights


def _noise(pairs: Pairs, skills: Floats, ratings: Floats) -> Floats:
    """The covariance of each bot's surplus at its rating, and then of each one's at its skill.

    As in `fit`, the samples' spread is mixed with that of independent games while they are few.
    """
    size = 2 * pairs.size
    index = np.hstack([pairs.bots, pairs.bots + pairs.size])
    shares = np.tile(_SHARES, 2)
    at_skill = _chance(pairs.leads(skills, skills))
    at_rating = _chance(pairs.leads(skills, ratings))
    surplus = shares * np.hstack(
        [pairs.surplus(at_rating, pairs.forfeits), pairs.surplus(at_skill, 0 * pairs.forfeits)]
    )

    variance = pairs.played[:, None] * at_skill * (1 - at_skill)
    own_variance = (pairs.played[:, None] + pairs.forfeits) * at_rating * (1 - at_rating)
    evidence = (2 / 3 * pairs.by_bot(own_variance))[pairs.bots].min(axis=1, initial=np.inf)
    trust = evidence / (evidence + PSEUDO_PAIRS)
    blocks = variance[:, :1, None] * np.outer(shares, shares)
    blocks[:, range(4), range(4)] += np.maximum(own_variance - variance, 0) * _SHARES**2
    if_independent = _scatter(index, (1 - trust)[:, None, None] * blocks, size)

    # A sample's rows have the same four bots, in different places.
    order = np.argsort(index, axis=1, kind="stable")
    count = pairs.sample.max(initial=-1) + 1
    sums, whose = np.zeros((count, 8)), np.zeros((count, 8), dtype=np.intp)
    np.add.at(sums, pairs.sample, np.take_along_axis(surplus * trust[:, None] ** 0.5, order, 1))
    whose[pairs.sample] = np.take_along_axis(index, order, 1)
    measured = _scatter(whose, sums[:, :, None] * sums[:, None, :], size)
    noise: Floats = (
        measured + if_independent + PRIOR_PRECISION * np.tile(np.eye(pairs.size), (2, 2))
    )
    return noise
