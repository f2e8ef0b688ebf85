"""What the play proves about the hidden cards, and every deal that agrees with it."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from spades_engine import Card, Seat, SeatView, Suit

from .history import plays_of
from .slots import Numbers, Small, holding_of, slots_of, unpack


class Layouts:
    """The ways to share the unseen cards among the other three seats, numbered from 0 to `count`.

    Random numbers then give fair guesses without retries, and an ending can be enumerated.
    """

    def __init__(self, view: SeatView) -> None:
        rules, slots = view.rules, slots_of(view.rules)
        self._others = (view.seat.left, view.partner, view.seat.right)
        self._unseen = [slots[card.index] for card in view.unseen_cards]
        known: list[list[Card]] = [[*view.cards] if seat is view.seat else [] for seat in Seat]
        for seat, card in plays_of(view):
            known[seat].append(card)
        self._known = np.stack([holding_of(cards, rules) for cards in known])[:, :, None]
        self._room = [13 - len(known[seat]) for seat in self._others]

        certain, shown, revoked = _read_play(view)
        # Where revokes stand, the voids may fit no deal: then as few seats as will do are doubted.
        for doubted in (seats for n in range(4) for seats in combinations(self._others, n)):
            self._count([certain[s] | shown[s] * (s not in doubted) for s in self._others])
            if self.count:
                self.revoked = revoked | set(doubted)
                return
        raise ValueError("No deal could have led to this view.")

    def _count(self, barred: Sequence[int]) -> None:
        """A state is 16 a + b + 17, with a and b the cards still due to the first two seats."""
        ways = np.zeros(256, np.int64)
        ways[17] = 1
        self._ways = np.zeros((len(self._unseen), 2, 256), np.int64)
        """For each card and state: the layouts that give it to the first seat, and the second."""
        for slot, (first, second) in zip(self._unseen[::-1], self._ways[::-1], strict=True):
            if not barred[0] >> slot & 1:
                first[16:] = ways[:-16]
            if not barred[1] >> slot & 1:
                second[1:] = ways[:-1]
                second[::16] = 0
            ways = first + second + (0 if barred[2] >> slot & 1 else ways)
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


def _read_play(view: SeatView) -> tuple[list[int], list[int], set[Seat]]:
    """As bits by slot: what each seat lacks for certain, and unless it revoked. And who did."""
    rules, slots = view.rules, slots_of(view.rules)
    certain, shown, revoked = [0, 0, 0, 0], [0, 0, 0, 0], set()
    broken = False
    for position, (seat, card) in enumerate(plays_of(view)):
        slot = slots[card.index]
        if rules.low_club_opening and position < 4:
            certain[seat] |= (1 << slot) - 1
            continue
        suit, led = rules.suit_of(card), rules.suit_of(view.played[position - position % 4])
        if shown[seat] >> slot & 1:
            revoked.add(seat)
            shown[seat] &= ~_whole(suit)
        if suit is not led:
            shown[seat] |= _whole(led)
        if suit is Suit.SPADES and not broken:
            if position % 4 == 0:
                certain[seat] |= (1 << 16 * Suit.SPADES) - 1
            broken = rules.spades_broken_by == "any" or suit is not led
    if any(shown[view.seat] >> slots[card.index] & 1 for card in view.cards):
        revoked.add(view.seat)
    return certain, shown, revoked


def _whole(suit: Suit) -> int:
    return 0xFFFF << 16 * suit
