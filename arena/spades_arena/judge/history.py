"""A seat's view as arrays: the hand as it stood after any of its moves, with guessed cards."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

import numpy as np

from spades_engine import Bid, Rules, Seat, SeatView

from .playouts import HELD, SEAT, Playouts
from .scoring import number_of
from .slots import Small, slots_of

_Start: TypeAlias = tuple[Rules, Seat, tuple[int, ...], tuple[int, ...], int]


def bids_of(view: SeatView) -> list[tuple[Seat, Bid]]:
    """In the order in which they were made."""
    seats = (Seat((view.dealer + step) % 4) for step in range(1, 5))
    return [(seat, bid) for seat in seats if (bid := view.bids[seat]) is not None]


def moves_of(view: SeatView) -> tuple[int, ...]:
    """The bids and then the cards, as `Playouts.move` takes them."""
    slots = slots_of(view.rules)
    return (*(number_of(bid) for _, bid in bids_of(view)), *(slots[c.index] for c in view.played))


def positions(view: SeatView, deals: Small, stages: Sequence[int] | None = None) -> Playouts:
    """Every deal at each stage in turn. A stage is a number of moves, by default all there are."""
    start = view.rules, view.dealer, tuple(view.totals), tuple(view.bags), view.hand_number
    moves = moves_of(view)
    public = Playouts.joined([_public(start, moves[:stage]) for stage in stages or [len(moves)]])
    playouts = public.chosen(np.arange(len(public)).repeat(deals.shape[-1]))
    playouts.seats[:, HELD] ^= deals[public.seats[:, SEAT]].swapaxes(1, 2).reshape(4, 4, -1)
    return playouts


@lru_cache(maxsize=4096)
def _public(start: _Start, moves: tuple[int, ...]) -> Playouts:
    """Dealt nothing, a seat comes to hold what it has played, which its real cards then cancel.

    A hand's next decision goes on from its last one, so little has to be played again.
    """
    if not moves:
        rules, dealer, totals, bags, number = start
        return Playouts.dealt(rules, np.zeros((4, 4, 1), np.int16), dealer, totals, bags, number)
    playouts = _public(start, moves[:-1]).copy()
    playouts.move(np.array(moves[-1:], np.int16))
    return playouts
