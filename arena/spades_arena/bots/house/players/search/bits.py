"""The judge's holdings as bits, laid out so that arithmetic answers a player's questions.

The three side suits are interleaved by rank, and the trumps lie above them. So the lowest bit of a
set is its cheapest card, and of two cards that could win a trick the larger number does.
"""

from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from spades_arena.judge.slots import Flags, Small

Cards: TypeAlias = NDArray[np.int64]
"""A set of cards, or a single card, for each rollout. 0 is none."""

_PLACES: Final = np.array([*(3 * np.arange(16) + suit for suit in range(3)), 39 + np.arange(16)])
BY_SLOT: Final[Cards] = 1 << _PLACES.ravel()
_BY_MASK: Final[Cards] = (1 << _PLACES[:, :14]) @ (np.arange(1 << 14) >> np.c_[:14] & 1)
SUITS: Final[Cards] = np.append(_BY_MASK[:3, (1 << 13) - 1], _BY_MASK[3, -1])
TRUMPS: Final = int(SUITS[3])

# A float's exponent is the place of the highest bit, and 53 bits convert exactly.
_FRACTION_BITS: Final = 52
_EXPONENT_OF_ONE: Final = 1023
_SLOTS: Final = np.array([*(16 * (n % 3) + n // 3 for n in range(39)), *range(48, 62)], np.int16)


def bits_of(holdings: Small) -> Cards:
    clubs, diamonds, hearts, spades = map(np.take, _BY_MASK, holdings)
    cards: Cards = clubs | diamonds | hearts | spades
    return cards


def slot_of(card: Cards) -> Small:
    exponents = card.astype(np.float64).view(np.int64) >> _FRACTION_BITS
    return _SLOTS.take(exponents - _EXPONENT_OF_ONE)


def lowest(cards: Cards) -> Cards:
    return cards & -cards


def highest(cards: Cards) -> Cards:
    power_of_two = cards.astype(np.float64).view(np.int64) & -(1 << _FRACTION_BITS)
    return power_of_two.view(np.float64).astype(np.int64)


def above(card: Cards) -> Cards:
    """Every higher bit, whatever its suit."""
    return -(card << 1)


def either(first: Cards, second: Cards) -> Cards:
    """The first, and where that is empty the second."""
    is_empty: Flags = first == 0
    return first | second * is_empty


def pick(condition: Flags, yes: Cards, no: Cards) -> Cards:
    """As `np.where`, which is several times slower on conditions that follow no pattern."""
    return no ^ (yes ^ no) * condition
