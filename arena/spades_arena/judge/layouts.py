"""Every deal that agrees with what the play proves about the hidden cards."""

from collections.abc import Sequence

import numpy as np

from spades_engine import Card, Seat, SeatView
from spades_engine.clues import readings
from spades_engine.masks import WHOLE_PACK, CardMask, mask_of

from .slots import Numbers, Small, holding_of, slots_of, unpack


class Layouts:
    """The ways to share the unseen cards among the other three seats, numbered from 0 to `count`.

    Random numbers then give fair guesses without retries, and an ending can be enumerated.
    """

    def __init__(self, view: SeatView, partners_cards: Sequence[Card] | None = None) -> None:
        rules, slots = view.rules, slots_of(view.rules)
        self._others = (view.seat.left, view.partner, view.seat.right)
        self._unseen = [slots[card.index] for card in view.unseen_cards]
        known: list[list[Card]] = [[*view.cards] if seat is view.seat else [] for seat in Seat]
        for seat, card in view.plays:
            known[seat].append(card)
        self._known = np.stack([holding_of(cards, rules) for cards in known])[:, :, None]
        self._room = [13 - len(known[seat]) for seat in self._others]

        for barred, revoked in readings(view, self._others):
            if partners_cards is not None:
                barred[view.partner] = WHOLE_PACK ^ mask_of(partners_cards)
            self._count(view.unseen_cards, [barred[seat] for seat in self._others])
            if self.count:
                self.revoked = revoked
                return

    def _count(self, cards: Sequence[Card], barred: Sequence[CardMask]) -> None:
        """A state is 16 a + b + 17, with a and b the cards still due to the first two seats."""
        ways = np.zeros(256, np.int64)
        ways[17] = 1
        self._ways = np.zeros((len(self._unseen), 2, 256), np.int64)
        """For each card and state: the layouts that give it to the first seat, and the second."""
        for card, (first, second) in zip(cards[::-1], self._ways[::-1], strict=True):
            if not barred[0] >> card.index & 1:
                first[16:] = ways[:-16]
            if not barred[1] >> card.index & 1:
                second[1:] = ways[:-1]
                second[::16] = 0
            ways = first + second + (0 if barred[2] >> card.index & 1 else ways)
        self._start = 16 * self._room[0] + self._room[1] + 17
        self.count = int(ways[self._start])

    def deals(self, numbers: Numbers) -> Small:
        """The thirteen cards that each seat began with: holdings by seat, suit and layout."""
        rest, states = numbers.copy(), np.full(len(numbers), self._start)
        packed = np.zeros((3, len(numbers)), np.int64)
        for slot, (first, second) in zip(self._unseen, self._ways, strict=True):
            to_first, to_second = first.take(states), second.take(states)
            past_first, past_second = rest >= to_first, rest >= to_first + to_second
            rest -= to_first * past_first + to_second * past_second
            states += 15 * past_first + past_second - 16
            packed[1] += past_first * (1 << slot)
            packed[2] += past_second * (1 << slot)
        packed[0] = sum(1 << slot for slot in self._unseen) - packed[1]
        packed[1] -= packed[2]
        deals = np.repeat(self._known, len(numbers), axis=2)
        deals[list(self._others)] |= unpack(packed)
        return deals
