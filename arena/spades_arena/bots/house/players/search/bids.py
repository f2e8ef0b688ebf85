"""Choosing a bid. Each is played out by itself, since a bid changes how everyone plays."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from spades_arena.judge.scoring import BLIND
from spades_arena.judge.slots import Numbers
from spades_engine import NIL, Card
from spades_protocol import View, sample_holdings

from ..textbook.bids import count_tricks, is_nil_hand, round_bid, shape_of
from .values import values_of

GUESSES: Final = 240
_MOST_TRICKS_FOR_NIL: Final = 3


def best_bid(view: View) -> int:
    count = round_bid(count_tricks(shape_of(view.cards, view.rules)), None)
    bids = [bid for bid in range(count - 1, count + 3) if 1 <= bid <= 13]
    if view.rules.nil and count <= _MOST_TRICKS_FOR_NIL:
        bids.append(NIL)
    guesses = sample_holdings(view, GUESSES)
    auctions = _likely_bids(view, guesses, len(bids))
    auctions[0] = np.c_[bids]
    return bids[int(values_of(view, guesses, auctions).argmax())]


def is_blind_nil_best(view: View) -> bool:
    """Set a blind nil against looking, and then bidding what the cards are worth, but not nil."""
    guesses = sample_holdings(view, GUESSES)
    auctions = _likely_bids(view, guesses, 2)
    auctions[0, 0], auctions[0, 1] = np.maximum(auctions[0, 0], 1), BLIND
    return bool(values_of(view, guesses, auctions).argmax())


def _likely_bids(view: View, guesses: Sequence[Sequence[Sequence[Card]]], options: int) -> Numbers:
    """The book's, by seat yet to speak from this one on, by option and by guess."""
    seats = [(view.seat + step) % 4 for step in range(view.bids.count(None))]
    bids = [[[_book_bid(view, guess[seat]) for guess in guesses]] for seat in seats]
    return np.repeat(bids, options, axis=1)


def _book_bid(view: View, cards: Sequence[Card]) -> int:
    shape = shape_of(sorted(cards, key=Card.__index__), view.rules)
    return NIL if view.rules.nil and is_nil_hand(shape) else round_bid(count_tricks(shape), None)
