"""Choosing a card."""

from typing import Final

import numpy as np

from spades_engine import BLIND_NIL, Card
from spades_protocol import View, sample_holdings

from ..textbook import Textbook
from ..textbook.knowledge import Knowledge
from .bits import card_bits, pack
from .playouts import Playouts
from .policy import play_out
from .values import prospects

GUESSES: Final = 160


def best_card(view: View) -> Card:
    cards = distinct_cards(view)
    if len(cards) == 1:
        return cards[0]
    guesses = pack(sample_holdings(view, GUESSES), view.rules)
    held = np.tile(guesses, (len(cards), 1))
    playouts = Playouts(view, held, np.tile(np.array(view.bids, np.int64), (len(held), 1)))
    bits = card_bits(view.rules)
    playouts.play(np.repeat([bits[card.index] for card in cards], GUESSES))
    play_out(playouts)
    chances = prospects(view, playouts, [bid is BLIND_NIL for bid in view.bids])
    return cards[int(chances.reshape(len(cards), GUESSES).mean(axis=1).argmax())]


def distinct_cards(view: View) -> list[Card]:
    """One of each run of legal cards that nothing still in play separates.

    The book's choice comes first, and so is chosen among equals.
    """
    known = Knowledge(view)
    runs: dict[tuple[int, int, bool], Card] = {}
    for card in (Textbook().play(view), *view.legal_cards):
        runs.setdefault((known.suit(card), known.unseen_above(card), view.would_win(card)), card)
    return list(runs.values())
