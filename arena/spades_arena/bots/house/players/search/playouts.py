"""Many copies of one hand, played side by side in arrays.

The engine's `Hand` would manage a tenth as many in the time. This is the one other place that
knows the rules of play, and the tests hold it to the engine card for card.
"""

import numpy as np

from spades_engine import SeatView, Suit

from .bits import SUITS, TRUMPS, Cards, Numbers, card_bits, either, lowest, pick, suit_of


class Playouts:
    """Every array has a row for each playout. All have played the same number of cards.

    `held`, `bids` and `taken` are flat, with four places a row. `mover` and `winner` are such
    places, so that `place ^ 2` is the partner's and `place ^ 1` an opponent's.
    """

    def __init__(self, view: SeatView, held: Cards, bids: Numbers) -> None:
        rows, trick, bits = len(held), view.trick, card_bits(view.rules)
        self.rules = view.rules
        self.cards_played = len(view.played)
        self.held = held.flatten()
        self.unplayed: Cards = np.bitwise_or.reduce(held, axis=1)
        self.bids = bids.flatten()
        self.taken: Numbers = np.tile(np.array(view.tricks_taken, np.int64), rows)
        self.spades_broken = np.full(rows, view.spades_broken)

        self._north: Numbers = 4 * np.arange(rows)
        self.mover = self._north + (trick.leader + len(trick.cards)) % 4
        self.winner = self._north + int(trick.winner or 0)
        best = trick.winning_card
        self.best: Cards = np.full(rows, 0 if best is None else bits[best.index], np.int64)
        self.led: Cards = np.full(rows, 0 if trick.suit is None else SUITS[trick.suit], np.int64)

    @property
    def is_over(self) -> bool:
        return self.cards_played == 52

    @property
    def position(self) -> int:
        """How many cards are on the table."""
        return self.cards_played % 4

    @property
    def _is_opening(self) -> bool:
        return self.rules.low_club_opening and self.cards_played < 4

    def left_of(self, place: Numbers) -> Numbers:
        return self._north | (place + 1) & 3

    def legal(self) -> Cards:
        held = self.held.take(self.mover)
        if self._is_opening:
            clubs, diamonds, hearts, spades = (held & suit for suit in SUITS)
            return lowest(either(either(clubs, diamonds), either(hearts, spades)))
        if self.position:
            return either(held & self.led, held)
        return pick(self.spades_broken, held, either(held & ~TRUMPS, held))

    def play(self, card: Cards) -> None:
        self.held[self.mover] ^= card
        self.unplayed ^= card
        if not self.position:
            self.led = suit_of(card)
            self.best, self.winner = np.zeros_like(card), self.mover
        if self._is_opening:
            power = card & SUITS[Suit.CLUBS]
        else:
            power = card & (self.led | TRUMPS)
            breakers = TRUMPS if self.rules.spades_broken_by == "any" else TRUMPS & ~self.led
            self.spades_broken |= (card & breakers) != 0
        self.winner = pick(power > self.best, self.mover, self.winner)
        self.best = np.maximum(power, self.best)

        self.cards_played += 1
        if self.position:
            self.mover = self.left_of(self.mover)
        else:
            self.taken[self.winner] += 1
            self.mover = self.winner
