"""The 52 cards."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum
from functools import total_ordering
from typing import Final

from .errors import UnreadableError


class Suit(IntEnum):
    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3

    def __str__(self) -> str:
        return self.name[0]


class Rank(IntEnum):
    """From 0 for a two to 12 for an ace, so compare with names: `card.rank >= Rank.JACK`."""

    TWO = 0
    THREE = 1
    FOUR = 2
    FIVE = 3
    SIX = 4
    SEVEN = 5
    EIGHT = 6
    NINE = 7
    TEN = 8
    JACK = 9
    QUEEN = 10
    KING = 11
    ACE = 12

    def __str__(self) -> str:
        return "23456789TJQKA"[self]


@total_ordering
class Card:
    """One card: `Card("AS")`, or `Card(51)` by its index. Cards sort by suit, then by rank.

    There is one object for each card. `suit` is the printed suit; `Rules.suit_of` says what a
    card counts as in play.
    """

    __slots__ = ("_bit", "_text", "index", "rank", "suit")

    index: int
    rank: Rank
    suit: Suit
    _bit: int
    _text: str

    def __new__(cls, name: Card | str | int) -> Card:
        if isinstance(name, Card):
            return name
        card = _BY_NAME.get(name.strip().upper() if isinstance(name, str) else name)
        if card is None or isinstance(name, bool):
            raise UnreadableError(
                f"{name!r} is not a card. Write the rank and then the suit, as in AS, TD or 2C, "
                "or give an index from 0 to 51."
            )
        return card

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A card cannot be changed.")

    def __reduce__(self) -> tuple[type[Card], tuple[int]]:
        return Card, (self.index,)

    def __index__(self) -> int:
        return self.index

    def __hash__(self) -> int:
        # Not the address, so that a set of cards has the same order in every process.
        return self.index

    def __lt__(self, other: Card) -> bool:
        return self.index < other.index if isinstance(other, Card) else NotImplemented

    def __str__(self) -> str:
        return self._text

    def __format__(self, spec: str) -> str:
        return format(self._text, spec)

    def __repr__(self) -> str:
        return f"Card({self._text!r})"


def _make_card(suit: Suit, rank: Rank) -> Card:
    card = object.__new__(Card)
    index = 13 * suit + rank
    values = {"index": index, "suit": suit, "rank": rank, "_bit": 1 << index}
    for name, value in (*values.items(), ("_text", f"{rank!s}{suit!s}")):
        object.__setattr__(card, name, value)
    return card


DECK: Final = tuple(_make_card(suit, rank) for suit in Suit for rank in Rank)

_BY_NAME: Final[dict[str | int, Card]] = {
    name: card for card in DECK for name in (card.index, str(card), str(card).replace("T", "10"))
}


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read cards with spaces between them: `parse_cards("AS TD 2C")`."""
    return tuple(map(Card, text.split()))


def format_cards(cards: Iterable[Card]) -> str:
    """The reverse of `parse_cards`."""
    return " ".join(map(str, cards))
