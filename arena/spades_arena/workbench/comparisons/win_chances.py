"""The chance of winning for the bots that are being compared, which is not the champion's.

A weak bot's games are long and often end at the losing score, so a point, a bag and a lead are all
worth something else to it. Each score is therefore played on with results that these bots really
had, from scores like it, and the judge values whatever game is still going after that.
"""

from collections.abc import Sequence
from typing import Final

import numpy as np

from spades_arena.judge import chances_of_winning
from spades_arena.judge.chances import decided
from spades_arena.judge.scoring import added_up
from spades_arena.judge.slots import Numbers, Reals
from spades_engine import Rules

from .followed_games import Result, ScoreLine

HANDS_AHEAD: Final = 24
_GAMES: Final = 384
"""From each score. All scores meet the same ones, so a difference has little noise of its own."""
_SCORES_AT_ONCE: Final = 64
_NEAR_THE_TARGET: Final = 120
_MANY_BAGS: Final = 7
_SITUATIONS: Final = 16
_BORROWED_HANDS: Final = 40
"""The weight, in each situation, of the hands of all the others."""

_MIRRORED_SCORE_LINE: Final = [1, 0, 3, 2, 4, 5]
_MIRRORED_RESULT: Final = [1, 0, 3, 2]


def after(score_lines: Numbers, results: Numbers) -> Numbers:
    """The first axis holds the fields of a `ScoreLine`, and of a `Result`."""
    totals, bags = added_up(score_lines[:2], score_lines[2:4], results[:2], results[2:])
    return np.concatenate([totals, bags, score_lines[4:5] + 1, 1 - score_lines[5:]])


class WinChances:
    """With `symmetric`, each result is as likely to fall to the other side."""

    def __init__(
        self, rules: Rules, hands: Sequence[tuple[ScoreLine, Result]], *, symmetric: bool
    ) -> None:
        self._rules = rules
        self._results: Numbers | None = None
        if not hands:
            return
        score_lines, results = (np.array(column, np.int64).T for column in zip(*hands, strict=True))
        if symmetric:
            score_lines = np.hstack([score_lines, score_lines[_MIRRORED_SCORE_LINE]])
            results = np.hstack([results, results[_MIRRORED_RESULT]])
        # In order of margin, so that a lucky draw is lucky in every situation.
        order = np.lexsort((results[2] - results[3], results[0] - results[1]))
        situations = self._situations(score_lines)[order]
        weights = (situations == np.arange(_SITUATIONS)[:, None]) + _BORROWED_HANDS / len(order)
        shares = (np.arange(_GAMES) + 0.5) / _GAMES
        picks = [np.searchsorted(row, shares * row[-1]) for row in weights.cumsum(axis=1)]
        self._results = results[:, order[np.concatenate(picks)]]

    def _situations(self, score_lines: Numbers) -> Numbers:
        """Where bots change their play: for each side, near the target and near a bag penalty."""
        near = score_lines[:2] >= self._rules.target - _NEAR_THE_TARGET
        bagged = score_lines[2:4] >= _MANY_BAGS
        situations: Numbers = near[0] + 2 * near[1] + 4 * bagged[0] + 8 * bagged[1]
        return situations

    def chances(self, score_lines: Numbers, seed: int) -> Reals:
        """Our side's, from each column. Equal scores get exactly equal chances."""
        distinct, places = np.unique(score_lines, axis=1, return_inverse=True)
        draws = np.tile(np.arange(_GAMES), (HANDS_AHEAD, 1))
        draws = np.random.default_rng(seed).permuted(draws, axis=1)
        chances = [
            self._played_on(distinct[:, first : first + _SCORES_AT_ONCE], draws)
            for first in range(0, distinct.shape[1], _SCORES_AT_ONCE)
        ]
        return np.concatenate(chances)[places.reshape(-1)]

    def _played_on(self, starts: Numbers, draws: Numbers) -> Reals:
        score_lines = np.repeat(starts, _GAMES, axis=1)
        games = np.arange(score_lines.shape[1])
        scores = np.empty(len(games))
        for draw in draws if self._results is not None else ():
            scores[games] = ended = decided(self._rules, score_lines[:2], score_lines[4])
            going = np.flatnonzero(np.isnan(ended))
            games, score_lines = games[going], score_lines.take(going, axis=1)
            if not len(games):
                break
            assert self._results is not None
            picks = self._situations(score_lines) * _GAMES + draw[games % _GAMES]
            score_lines = after(score_lines, self._results.take(picks, axis=1))
        if len(games):
            scores[games] = chances_of_winning(
                self._rules,
                score_lines[:2].T,
                score_lines[2:4].T,
                score_lines[5],
                hand_number=score_lines[4],
            )
        means: Reals = scores.reshape(-1, _GAMES).mean(axis=1)
        return means
