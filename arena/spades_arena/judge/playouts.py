"""Many hands, bid and played side by side in arrays. Tests hold them to the engine card for card.

Seats are stored in the order in which they move, and are turned round after each trick. So the
seat to move has the same place in every hand, whoever won the last trick there.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from spades_engine import DECK, Rules, Seat
from spades_engine.scores import NIL_POINTS, POINTS_A_TRICK

from .scoring import BLIND, Parts, added_up, score_sides
from .slots import ONE, SUITS, TRUMPS, Flags, Numbers, Small, below_lowest, holding_of, size

# What `Playouts.seats` holds for each seat.
HELD: Final = slice(0, 4)
VOIDS: Final = 4
"""Bit n is set once the seat has failed to follow suit n."""
BID: Final = 5
IS_BLIND: Final = 6
TAKEN: Final = 7
BAGS: Final = 8
STAKES: Final = slice(9, 12)
"""If every bid is made: how near the side is to the target, whether it has won, and its lead."""
SEAT: Final = 12
REVOKED: Final = 13

# What `Playouts.centre` holds.
UNPLAYED: Final = slice(0, 4)
LED: Final = 4
BEST: Final = 5
"""The slot of the card that is winning the trick, or -1."""
WINNER: Final = 6
BROKEN: Final = 7


@dataclass(slots=True)
class Playouts:
    """The last axis of every array runs over the hands. All have made equally many moves."""

    rules: Rules
    dealer: Seat
    seats: Small
    centre: Small
    totals: Numbers
    bags: Numbers
    """Like `totals`, by side and from before the hand."""
    number: Numbers
    moves: int = 0
    """Bids and cards so far."""

    @classmethod
    def dealt(
        cls,
        rules: Rules,
        holdings: Small,
        dealer: Seat,
        totals: Numbers | Sequence[int],
        bags: Numbers | Sequence[int],
        number: Numbers | int,
    ) -> Playouts:
        """`holdings` are by seat, suit and hand. A score is one for all, or by side and hand."""
        count = holdings.shape[-1]
        totals, bags = (np.broadcast_to(np.reshape(x, (2, -1)), (2, count)) for x in (totals, bags))
        order = (dealer + 1 + np.arange(4)) % 4
        seats = np.zeros((4, REVOKED + 1, count), np.int16)
        seats[:, HELD], seats[:, BAGS] = holdings[order], bags[order % 2]
        seats[:, SEAT] = order[:, None]
        centre = np.zeros((BROKEN + 1, count), np.int16)
        centre[UNPLAYED], centre[BEST] = holding_of(DECK, rules)[:, None], -1
        return cls(rules, dealer, seats, centre, totals, bags, np.broadcast_to(number, count))

    def __len__(self) -> int:
        return len(self.number)

    def copy(self) -> Playouts:
        return replace(self, seats=self.seats.copy(), centre=self.centre.copy())

    def chosen(self, hands: Numbers) -> Playouts:
        """Copies of some of the hands, in any order and with any repeats."""
        seats, centre, totals, bags, number = (array.take(hands, -1) for array in self._arrays())
        return Playouts(self.rules, self.dealer, seats, centre, totals, bags, number, self.moves)

    @staticmethod
    def joined(parts: Sequence[Playouts]) -> Playouts:
        """The parts must have equally many cards on the table."""
        first, arrays = parts[0], zip(*(part._arrays() for part in parts), strict=True)
        seats, centre, totals, bags, number = (np.concatenate(alike, -1) for alike in arrays)
        return Playouts(first.rules, first.dealer, seats, centre, totals, bags, number, first.moves)

    def _arrays(self) -> tuple[NDArray[Any], ...]:
        return self.seats, self.centre, self.totals, self.bags, self.number

    @property
    def is_bidding(self) -> bool:
        return self.moves < 4

    @property
    def is_over(self) -> bool:
        return self.moves == 56

    @property
    def is_forced(self) -> bool:
        """Whether the rules leave every hand just one card to play."""
        return self.moves >= 52 or self._is_opening

    @property
    def _is_opening(self) -> bool:
        return self.rules.is_opening(self.moves // 4)

    @property
    def place(self) -> int:
        """Of the seat to move: 0 for the first to bid, or for the leader."""
        return self.moves % 4

    @property
    def bidding_side(self) -> int:
        return (self.dealer + 1 + self.moves) % 2

    def offers_blind_nil(self) -> Flags:
        side, rules = self.bidding_side, self.rules
        far_enough: Flags = self.totals[1 - side] - self.totals[side] >= rules.blind_nil_behind
        return (far_enough | (not rules.blind_nil_behind)) & rules.blind_nil

    def legal_cards(self) -> Small:
        held = self.seats[self.place, HELD]
        legal = held.copy()
        if self._is_opening:
            legal &= -held * ((held != 0).argmax(axis=0) == SUITS)
        elif self.place:
            is_led = self.centre[LED] == SUITS
            legal *= is_led | ~(held * is_led).any(axis=0)
        else:
            legal[TRUMPS] *= (self.centre[BROKEN] != 0) | ~held[:TRUMPS].any(axis=0)
        return legal

    def lowest_legal_cards(self) -> Small:
        legal = self.legal_cards()
        suits = (legal != 0).argmax(axis=0)
        slots: Numbers = 16 * suits + size(below_lowest(legal[suits, np.arange(len(self))]))
        return slots.astype(np.int16)

    def move(self, moves: Small) -> None:
        """Make a bid in every hand, or play the card in a slot. Legality is not checked."""
        if self.is_bidding:
            self._bid(moves)
        else:
            self._play(moves)
        self.moves += 1

    def _bid(self, bids: Small) -> None:
        mover = self.seats[self.place]
        mover[IS_BLIND] = bids == BLIND
        mover[BID] = bids * (bids != BLIND)
        if self.place == 3:
            self._set_stakes()

    def promised(self, places: slice) -> Numbers:
        """What the seats in some places score if their bids are made."""
        bids, blind = self.seats[places, BID], self.seats[places, IS_BLIND]
        points: Numbers = POINTS_A_TRICK * bids + NIL_POINTS * ((bids == 0) + blind)
        return points.astype(np.int64)

    def _set_stakes(self) -> None:
        promised = self.promised(slice(None))
        sides = [(self.dealer + 1) % 2, self.dealer % 2]
        reached = self.totals[sides] + promised[:2] + promised[2:]
        lead = reached - reached[::-1]
        is_last = self.number >= self.rules.max_hands
        beyond = np.where(is_last, np.minimum(lead, 0), reached - self.rules.target)
        stakes = np.stack(
            [
                np.clip(beyond // 20 + 10, 0, 12),
                (beyond >= 0) & (lead > 0),
                lead.clip(-200, 200) // 20,
            ],
            axis=1,
        )
        self.seats[:2, STAKES] = self.seats[2:, STAKES] = stakes

    def _play(self, slots: Small) -> None:
        mover, centre, place = self.seats[self.place], self.centre, self.place
        suits = slots >> 4
        cards = (ONE << (slots & 15)) * (suits == SUITS)
        mover[HELD] ^= cards
        centre[UNPLAYED] ^= cards
        if not place:
            centre[LED] = 0 if self._is_opening else suits
        contends = follows = suits == centre[LED]
        mover[VOIDS] |= (ONE << centre[LED]) * ~follows
        if not self._is_opening:
            is_trump = suits == TRUMPS
            contends = follows | is_trump
            centre[BROKEN] |= (
                is_trump if self.rules.spades_broken_by == "any" else is_trump > follows
            )
        wins = contends & (slots > centre[BEST])
        centre[BEST] += (slots - centre[BEST]) * wins
        centre[WINNER] += (place - centre[WINNER]) * wins
        if place == 3:
            self._turn_to_winner()
            self.seats[0, TAKEN] += 1
            centre[BEST], centre[WINNER] = -1, 0

    def _turn_to_winner(self) -> None:
        # By one place and then by two, under masks: a gather would take ten times as long.
        winner = self.centre[WINNER]
        self.seats ^= (self.seats ^ self.seats[[1, 2, 3, 0]]) & -(winner & 1)
        self.seats ^= (self.seats ^ self.seats[[2, 3, 0, 1]]) & -(winner >> 1)

    def by_seat(self, field: int) -> Numbers:
        """One of the seats' fields, North first."""
        values = np.empty((4, len(self)), np.int64)
        values[self.seats[:, SEAT], np.arange(len(self))] = self.seats[:, field]
        return values

    def score_parts(self) -> Parts:
        """Of the finished hands, by side."""
        bids = self.by_seat(BID) + BLIND * self.by_seat(IS_BLIND)
        tricks, revoked = self.by_seat(TAKEN), self.by_seat(REVOKED)
        by_partner = bids.reshape(2, 2, -1), tricks.reshape(2, 2, -1)
        return score_sides(self.rules, *by_partner, revoked[:2] | revoked[2:])

    def scores(self) -> tuple[Numbers, Numbers]:
        """Each side's total and bags after the finished hands."""
        contract, nil, new_bags = self.score_parts()
        return added_up(self.totals, self.bags, contract + nil, new_bags)
