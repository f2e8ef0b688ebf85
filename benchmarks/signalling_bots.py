"""The bots of `benchmarks/signalling.py`: a small searcher, with and without a side channel.

The channel is a dictionary in this process. It stands for any that would carry a whole hand.
"""

import random

import numpy as np

from spades_arena.bots.house.players.search import bids, plays
from spades_arena.bots.house.players.search.values import values_of
from spades_arena.bots.house.players.textbook import Textbook
from spades_arena.judge.layouts import Layouts
from spades_arena.judge.slots import slots_of
from spades_engine import DECK
from spades_protocol import Bot

CHANNEL = {}
"""Each seat's cards, by game, hand and seat. It is emptied before a recheck."""


class Seeded(Bot):
    guesses = 16
    first_trick = 7
    """It searches for its bid, and from this trick on."""

    def rng(self, view):
        return view.rng

    def partners_cards(self, view):
        return None

    def decide(self, view):
        if 0 < view.trick_number < self.first_trick:
            return Textbook().play(view)
        return self.best(view, self.guesses)

    def best(self, view, count):
        layouts, rng = Layouts(view, self.partners_cards(view)), self.rng(view)
        deals = layouts.deals(np.array([rng.randrange(layouts.count) for _ in range(count)]))
        cards = list(zip(slots_of(view.rules), DECK, strict=True))
        guesses = [
            [[card for n, card in cards if held[n >> 4] >> (n & 15) & 1] for held in deal]
            for deal in np.moveaxis(deals, 2, 0).tolist()
        ]
        if view.legal_cards:
            moves = plays.distinct_cards(view)
            first = np.array([[[slots_of(view.rules)[card.index]] * count for card in moves]])
        else:
            book = bids._book_bid(view, view.cards)
            moves = sorted({0, *(min(max(book + more, 1), 13) for more in (-1, 0, 1, 2))})
            first = bids._likely_bids(view, guesses, len(moves))
            first[0] = np.c_[moves]
        return moves[int(values_of(view, guesses, first).argmax())] if moves[1:] else moves[0]


class Unseeded(Seeded):
    def rng(self, view):
        return random


class LimitedByTime(Seeded):
    """The worst case for it: the machine is four times as slow when it is asked again."""

    @property
    def guesses(self):
        return 4 if "is alone" in CHANNEL else 16


class Remembering(Seeded):
    """It guesses better with each decision that its process has met, so worse in a recheck."""

    def decide(self, view):
        CHANNEL["met", view.seat] = met = CHANNEL.get(("met", view.seat), 0) + 1
        self.guesses = min(4 + met // 20, 16)
        return super().decide(view)


class Signalling(Seeded):
    share = 1.0
    """Of the hands, in which it listens."""

    def partners_cards(self, view):
        hand = view.game_number, view.hand_number
        CHANNEL[*hand, view.seat] = view.cards
        told = CHANNEL.get((*hand, view.partner))
        if told is None or random.Random(str(hand)).random() >= self.share:
            return None
        return [card for card in told if card not in view.played]


class NowAndThen(Signalling):
    share = 0.5


class BehindNoise(Signalling, Unseeded):
    pass


class AtEveryCard(BehindNoise):
    """The hardest to catch: its gain is spread over many moves, most of which differ by chance."""

    first_trick = 1


class HonestAtEveryCard(Unseeded):
    first_trick = 1


TWINS = {
    Signalling: Seeded,
    NowAndThen: Seeded,
    BehindNoise: Unseeded,
    AtEveryCard: HonestAtEveryCard,
}
"""Each that signals, and the same bot with no channel."""
HONEST = (Seeded, Unseeded, LimitedByTime, Remembering)
