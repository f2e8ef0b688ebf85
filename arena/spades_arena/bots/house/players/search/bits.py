"""Sets of cards as bits, laid out so that arithmetic answers a player's questions.

The three side suits are interleaved by rank, and the trumps lie above them. So the lowest bit of a
set is its cheapest card, and of two cards that could win a trick the larger number does.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from spades_engine import DECK, Card, Rules, Suit

Cards: TypeAlias = NDArray[np.int64]
"""A set of cards, or a single card, for each playout. 0 is none."""
Numbers: TypeAlias = NDArray[np.int64]
Flags: TypeAlias = NDArray[np.bool_]

_FIRST_TRUMP: Final = 39
_SIDE_SUITS: Final = [sum(1 << (3 * rank + suit) for rank in range(13)) for suit in range(3)]
TRUMPS: Final = ((1 << 14) - 1) << _FIRST_TRUMP
SUITS: Final = (*_SIDE_SUITS, TRUMPS)

# A float's exponent is the position of the highest bit, and 53 bits convert exactly.
_FRACTION_BITS: Final = 52
_EXPONENT_OF_ONE: Final = 1023
_SUIT_BY_EXPONENT: Final = np.array(
    [0] * _EXPONENT_OF_ONE + [suit for n in range(53) for suit in SUITS if suit >> n & 1], np.int64
)


@lru_cache(maxsize=16)
def card_bits(rules: Rules) -> list[int]:
    """The bit for each `card.index`."""
    return [
        1 << (_FIRST_TRUMP + rules.strength(card))
        if rules.suit_of(card) is Suit.SPADES
        else 1 << (3 * rules.strength(card) + rules.suit_of(card))
        for card in DECK
    ]


def pack(guesses: Iterable[Sequence[Sequence[Card]]], rules: Rules) -> Cards:
    """A row for each guess, and a column for each seat."""
    bits = card_bits(rules)
    return np.array(
        [[sum([bits[card.index] for card in cards]) for cards in guess] for guess in guesses],
        np.int64,
    )


def lowest(cards: Cards) -> Cards:
    return cards & -cards


def highest(cards: Cards) -> Cards:
    power_of_two = cards.astype(np.float64).view(np.int64) & -(1 << _FRACTION_BITS)
    return power_of_two.view(np.float64).astype(np.int64)


def above(card: Cards) -> Cards:
    """Every higher bit, whatever its suit."""
    return -(card << 1)


def suit_of(card: Cards) -> Cards:
    """The whole suit."""
    return _SUIT_BY_EXPONENT.take(card.astype(np.float64).view(np.int64) >> _FRACTION_BITS)


def either(first: Cards, second: Cards) -> Cards:
    """The first, and where that is empty the second."""
    is_empty: Flags = first == 0
    return first | second * is_empty


def pick(condition: Flags, yes: Cards, no: Cards) -> Cards:
    """As `np.where`, which is several times slower on conditions that follow no pattern."""
    return no ^ (yes ^ no) * condition
