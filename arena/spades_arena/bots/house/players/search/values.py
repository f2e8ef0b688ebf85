"""What the end of a playout is worth: a rough chance of going on to win the game."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from spades_engine import BLIND_NIL, Bid, Rules, SeatView, Side, score_side

from .bits import Numbers
from .playouts import Playouts

Reals: TypeAlias = NDArray[np.float64]

_POINTS_A_HAND: Final = 55
_BAGS_A_HAND: Final = 0.8
_LEAD_SCALE: Final = 48
"""With one hand to go, a lead of this many points is worth odds of e to 1."""
_HORIZON: Final = 8
_TIE_BREAK: Final = 2e-5
"""A little for each point, so that it plays on sensibly in a game that looks won or lost."""


def prospects(view: SeatView, playouts: Playouts, blind: Sequence[bool]) -> Reals:
    """`blind` says for each seat whether a nil of its is a blind one."""
    rules = view.rules
    ours, our_bags = _standing(view, playouts, view.side, blind)
    theirs, their_bags = _standing(view, playouts, view.side.opponents, blind)

    to_go = (rules.target - np.maximum(ours, theirs)) / _POINTS_A_HAND
    hands = np.clip(to_go + 0.5, 1, min(max(rules.max_hands - view.hand_number, 1), _HORIZON))
    lead = ours - theirs - _bag_debt(our_bags, hands) + _bag_debt(their_bags, hands)
    chance = _logistic(lead / (_LEAD_SCALE * np.sqrt(hands)))

    ends = (to_go <= 0) | (view.hand_number >= rules.max_hands)
    if rules.losing_score is not None:
        ends |= np.minimum(ours, theirs) <= rules.losing_score
    return np.where(ends, (1 + np.sign(ours - theirs)) / 2, chance) + _TIE_BREAK * lead


def _bag_debt(bags: Numbers, hands: Reals) -> Reals:
    """The penalties to expect. A bag costs about ten, and less when the game is nearly over."""
    expected, spread = bags + _BAGS_A_HAND * hands, 0.75 * np.sqrt(hands)
    return 100 * (_logistic((expected - 9.5) / spread) + _logistic((expected - 19.5) / spread))


def _logistic(x: Reals) -> Reals:
    curve: Reals = np.tanh(x / 2)
    return (1 + curve) / 2


def _standing(
    view: SeatView, playouts: Playouts, side: Side, blind: Sequence[bool]
) -> tuple[Numbers, Numbers]:
    """A side's total and bags after each playout. The engine scores each distinct outcome once."""
    columns = [array[seat::4] for array in (playouts.bids, playouts.taken) for seat in side.seats]
    outcomes, rows = np.unique(np.ravel_multi_index(columns, (14,) * 4), return_inverse=True)
    score = _scorer(view.rules, view.bags[side], *(blind[seat] for seat in side.seats))
    points, bags = np.array([score[outcome] for outcome in outcomes.tolist()]).T
    return view.totals[side] + points.take(rows), bags.take(rows)


class _Scores(dict[int, tuple[int, int]]):
    """Points and bags by outcome, filled on demand."""

    def __init__(self, rules: Rules, bags: int, *blind: bool) -> None:
        self._rules, self._bags, self._blind = rules, bags, blind

    def __missing__(self, outcome: int) -> tuple[int, int]:
        numbers = [int(number) for number in np.unravel_index(outcome, (14,) * 4)]
        bids = [
            BLIND_NIL if is_blind and not bid else Bid(bid)
            for bid, is_blind in zip(numbers[:2], self._blind, strict=True)
        ]
        score = score_side(self._rules, bids, numbers[2:], bags=self._bags)
        self[outcome] = score.points, score.bags
        return self[outcome]


_scorer = lru_cache(maxsize=40)(_Scores)
