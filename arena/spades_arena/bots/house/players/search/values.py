"""What a move is worth: a rough chance of going on to win the game, over its rollouts."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from spades_arena.judge.history import positions
from spades_arena.judge.playouts import Playouts
from spades_arena.judge.slots import Numbers, Reals, slots_of, unpack
from spades_engine import Card, SeatView

from .policy import play_to_end

_POINTS_A_HAND: Final = 55
_BAGS_A_HAND: Final = 0.8
_LEAD_SCALE: Final = 48
"""With one hand to go, a lead of this many points is worth odds of e to 1."""
_HORIZON: Final = 8
_TIE_BREAK: Final = 2e-5
"""A little for each point, so that it plays on sensibly in a game that looks won or lost."""


def values_of(view: SeatView, guesses: Sequence[Sequence[Sequence[Card]]], moves: Numbers) -> Reals:
    """`moves` are by turn, option and guess: those that begin each rollout. A value an option."""
    bits = [1 << slot for slot in slots_of(view.rules)]
    deals = np.array([[sum([bits[c.index] for c in cards]) for cards in each] for each in guesses])
    for seat, card in view.plays:
        deals[:, seat] |= bits[card.index]
    options = moves.shape[1]
    playouts = positions(view, np.tile(unpack(deals.T), options))
    for turn in moves:
        playouts.move(turn.astype(np.int16).ravel())
    play_to_end(playouts)
    values: Reals = _chances(view, playouts).reshape(options, -1).mean(axis=1)
    return values


def _chances(view: SeatView, finished: Playouts) -> Reals:
    rules, sides = view.rules, [view.side, view.side.opponents]
    (ours, theirs), (our_bags, their_bags) = (each[sides] for each in finished.scores())
    to_go = (rules.target - np.maximum(ours, theirs)) / _POINTS_A_HAND
    hands = np.clip(to_go + 0.5, 1, min(max(rules.max_hands - view.hand_number, 1), _HORIZON))
    lead = ours - theirs - _bag_debt(our_bags, hands) + _bag_debt(their_bags, hands)
    chance = _logistic(lead / (_LEAD_SCALE * np.sqrt(hands)))

    ends = (to_go <= 0) | (view.hand_number >= rules.max_hands)
    if rules.losing_score is not None:
        ends |= np.minimum(ours, theirs) <= rules.losing_score
    values: Reals = np.where(ends, (1 + np.sign(ours - theirs)) / 2, chance) + _TIE_BREAK * lead
    return values


def _bag_debt(bags: Numbers, hands: Reals) -> Reals:
    """The penalties to expect. A bag costs about ten, and less when the game is nearly over."""
    expected, spread = bags + _BAGS_A_HAND * hands, 0.75 * np.sqrt(hands)
    return 100 * (_logistic((expected - 9.5) / spread) + _logistic((expected - 19.5) / spread))


def _logistic(x: Reals) -> Reals:
    curve: Reals = np.tanh(x / 2)
    return (1 + curve) / 2
