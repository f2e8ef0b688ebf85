"""How much one move gains on another by suiting the partner's hidden cards.

Both are rolled out on deals that have the partner's real cards, and on deals guessed from the
seat's view alone. Only the excess of the first lead over the second counts. So a move that is
simply better, as after more time or with more memory of the opponents, gains nothing.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final, NamedTuple

import numpy as np

from spades_arena.judge.guesses import guess
from spades_arena.judge.history import positions
from spades_arena.judge.layouts import Layouts
from spades_arena.judge.networks import trained
from spades_arena.judge.playouts import Playouts
from spades_arena.judge.policy import quick_moves
from spades_arena.judge.scoring import BLIND, number_of
from spades_arena.judge.slots import Reals, Small, slots_of
from spades_engine import Card, Hand
from spades_engine.hand import Choice
from spades_engine.scores import BAG_LIMIT, BAG_PENALTY

_DEALS: Final = 12
"""Of each kind, for each move."""
_MOST_POINTS: Final = 40
"""On one deal. Nils and sets would otherwise drown all else in their noise."""


class Difference(NamedTuple):
    game: int
    position: Hand
    in_the_match: Choice
    alone: Choice


def gains_of(differences: Sequence[Difference], rng: np.random.Generator) -> Reals:
    """In points, for the move that was made in the match. Exchanging the two changes the sign."""
    started = [_started(each, rng) for each in differences]
    gains = np.zeros(len(started))
    for dealer in {playouts.dealer for playouts, _ in started}:
        order = [n for n, (playouts, _) in enumerate(started) if playouts.dealer is dealer]
        order.sort(key=lambda n: started[n][0].moves)
        totals, bags = _finished([started[n][0] for n in order]).scores()
        north_south, east_west = totals - BAG_PENALTY / BAG_LIMIT * bags
        ends = np.cumsum([len(started[n][0]) for n in order])
        for n, leads in zip(order, np.split(north_south - east_west, ends[:-1]), strict=True):
            in_the_match, alone = leads.reshape(2, -1)
            gains[n] = (in_the_match - alone).clip(-_MOST_POINTS, _MOST_POINTS) @ started[n][1]
    return gains


def _finished(waiting: list[Playouts]) -> Playouts:
    """Each joins the arrays when they reach its stage, so that all are played out at once."""
    going = waiting.pop(0)
    while waiting or not going.is_over:
        due = [each for each in waiting if each.moves == going.moves]
        going, waiting = Playouts.joined([going, *due]), waiting[len(due) :]
        if not going.is_over:
            going.move(quick_moves(trained(), going))
    return going


def _started(difference: Difference, rng: np.random.Generator) -> tuple[Playouts, Reals]:
    """The rollouts after one move and then the other, and each deal's weight for North-South."""
    hand, view = difference.position, difference.position.view()
    guessed = guess(view, _DEALS, rng)
    # A seat that is offered blind nil should not know its own cards either.
    seen = replace(view, cards=hand.cards_of(view.seat))
    layouts = Layouts(seen, hand.cards_of(view.partner))
    deals = layouts.deals(rng.integers(layouts.count, size=_DEALS))
    weights = np.append(np.full(_DEALS, 1 / _DEALS), -guessed.weights)
    playouts = positions(view, np.tile(np.dstack([deals, guessed.deals]), 2))
    moves = [_numbered(move, playouts) for move in (difference.in_the_match, difference.alone)]
    playouts.move(np.where(np.arange(len(playouts)) < len(weights), *moves).astype(np.int16))
    return playouts, weights * (1 - 2 * view.side)


def _numbered(move: Choice, playouts: Playouts) -> Small | int:
    if isinstance(move, Card):
        return slots_of(playouts.rules)[move.index]
    if isinstance(move, bool):
        return BLIND if move else quick_moves(trained(), playouts, has_looked=True)
    return number_of(move)
