"""Choosing a card."""

from typing import Final

import numpy as np

from spades_arena.judge.slots import Reals, slots_of
from spades_engine import Card
from spades_protocol import View, sample_holdings

from ..textbook import Textbook
from ..textbook.knowledge import Knowledge
from .values import values_of

GUESSES: Final = 160


def best_card(view: View) -> Card:
    cards = distinct_cards(view)
    return cards[0] if len(cards) == 1 else cards[int(card_values(view, cards).argmax())]


def card_values(view: View, cards: list[Card]) -> Reals:
    slots = slots_of(view.rules)
    first_moves = np.array([[[slots[card.index]] * GUESSES for card in cards]])
    return values_of(view, sample_holdings(view, GUESSES), first_moves)


def distinct_cards(view: View) -> list[Card]:
    """One of each run of legal cards that nothing still in play separates.

    The book's choice comes first, and so is chosen among equals.
    """
    known = Knowledge(view)
    runs: dict[tuple[int, int, bool], Card] = {}
    for card in (Textbook().play(view), *view.legal_cards):
        runs.setdefault((known.suit(card), known.unseen_above(card), view.would_win(card)), card)
    return list(runs.values())
