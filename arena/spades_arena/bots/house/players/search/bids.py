"""Choosing a bid. Each is played out by itself, since a bid changes how everyone plays."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from spades_engine import BLIND_NIL, NIL, Card
from spades_protocol import View, sample_holdings

from ..textbook.bids import count_tricks, is_nil_hand, round_bid, shape_of
from .bits import Numbers, pack
from .playouts import Playouts
from .policy import play_out
from .values import prospects

GUESSES: Final = 240
_MOST_TRICKS_FOR_NIL: Final = 3


def best_bid(view: View) -> int:
    count = round_bid(count_tricks(shape_of(view.cards, view.rules)), None)
    bids = [bid for bid in range(count - 1, count + 3) if 1 <= bid <= 13]
    if view.rules.nil and count <= _MOST_TRICKS_FOR_NIL:
        bids.append(NIL)
    guesses = sample_holdings(view, GUESSES)
    tables = np.tile([_likely_bids(view, guess) for guess in guesses], (len(bids), 1))
    tables[:, view.seat] = np.repeat(bids, GUESSES)
    return bids[_best_of(view, guesses, tables, blind=False)]


def is_blind_nil_best(view: View) -> bool:
    """Set a blind nil against looking, and then bidding whatever the cards turn out to be worth."""
    guesses = sample_holdings(view, GUESSES)
    tables = np.tile([_likely_bids(view, guess) for guess in guesses], (2, 1))
    # Looking is given a bid of at least 1, so that only the second half is scored as blind.
    tables[:, view.seat] = np.maximum(tables[:, view.seat], 1)
    tables[GUESSES:, view.seat] = NIL
    return _best_of(view, guesses, tables, blind=True) == 1


def _likely_bids(view: View, guess: Sequence[Sequence[Card]]) -> list[int]:
    """The bids made, and the book's for the seats yet to speak."""
    return [
        _book_bid(view, cards) if bid is None else bid
        for bid, cards in zip(view.bids, guess, strict=True)
    ]


def _book_bid(view: View, cards: Sequence[Card]) -> int:
    shape = shape_of(sorted(cards, key=Card.__index__), view.rules)
    return NIL if view.rules.nil and is_nil_hand(shape) else round_bid(count_tricks(shape), None)


def _best_of(
    view: View, guesses: Sequence[Sequence[Sequence[Card]]], tables: Numbers, *, blind: bool
) -> int:
    """`tables` has four bids for every guess, once for each option. Return the best option."""
    options = len(tables) // len(guesses)
    playouts = Playouts(view, np.tile(pack(guesses, view.rules), (options, 1)), tables)
    play_out(playouts)
    blinds = [bid is BLIND_NIL for bid in view.bids]
    blinds[view.seat] = blind
    return int(prospects(view, playouts, blinds).reshape(options, -1).mean(axis=1).argmax())
