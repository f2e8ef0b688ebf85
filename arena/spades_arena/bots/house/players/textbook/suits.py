"""Cards sorted as they count in play, which the trump 2 of diamonds makes differ from the print."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Final

from spades_engine import DECK, Card, Rules, Suit

SIDE_SUITS: Final = (Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS)
TRUMPS: Final = Suit.SPADES


class Order:
    """The engine's answers for each `card.index`, kept because a look-up beats a call."""

    def __init__(self, rules: Rules) -> None:
        self.suit = [rules.suit_of(card) for card in DECK]
        self._places = list(map(int, self.suit))  # A plain integer indexes a list much faster.
        self.strength = [rules.strength(card) for card in DECK]
        self._has_guest_trump = any(rules.suit_of(card) is not card.suit for card in DECK)

    def by_suit(self, cards: Iterable[Card]) -> list[list[Card]]:
        """Split sorted cards into a list for each `Suit`, weakest first."""
        suits: list[list[Card]] = [[], [], [], []]
        places = self._places
        for card in cards:
            suits[places[card.index]].append(card)
        if self._has_guest_trump:
            suits[TRUMPS].sort(key=lambda card: self.strength[card.index])
        return suits


@lru_cache(maxsize=16)
def order_of(rules: Rules) -> Order:
    return Order(rules)
