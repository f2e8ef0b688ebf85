"""A trick, finished or under way."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from .cards import Card, Suit
from .rules import Rules
from .seats import SEATS, Seat


@dataclass(frozen=True, slots=True)
class Trick:
    """`cards` start with the leader's. Until the fourth, `winner` is the seat winning so far.

    `suit` is the suit to follow. It and `winner` are None before the lead.
    """

    leader: Seat
    cards: tuple[Card, ...]
    suit: Suit | None
    winner: Seat | None

    @property
    def plays(self) -> tuple[tuple[Seat, Card], ...]:
        """Each card with the seat that played it."""
        return tuple((SEATS[(self.leader + n) & 3], card) for n, card in enumerate(self.cards))

    @property
    def winning_card(self) -> Card | None:
        return None if self.winner is None else self.card_of(self.winner)

    def card_of(self, seat: Seat) -> Card | None:
        position = (seat - self.leader) & 3
        return self.cards[position] if position < len(self.cards) else None


def trick_at(rules: Rules, played: Sequence[Card], leaders: Sequence[Seat], index: int) -> Trick:
    """One trick, counted from 0, of a hand's cards in the order of play."""
    leader, cards = leaders[index], tuple(played[4 * index : 4 * index + 4])
    if not cards:
        return Trick(leader, cards, None, None)
    opening = rules.is_opening(index + 1)
    winner = SEATS[(leader + rules._ranking.best(cards, is_opening=opening)) & 3]
    return Trick(leader, cards, Suit.CLUBS if opening else rules.suit_of(cards[0]), winner)


def finished_tricks(
    rules: Rules, played: Sequence[Card], leaders: Sequence[Seat]
) -> tuple[Trick, ...]:
    return tuple(trick_at(rules, played, leaders, index) for index in range(len(played) // 4))
