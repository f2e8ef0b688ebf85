"""Cards as small numbers, and holdings as bits, so that arrays can play many hands at once.

A card's slot is 16 times the suit that it counts as, plus its strength. So a trump's slot is above
all others, and no code beyond this module meets the trump 2 of diamonds. A holding is four masks,
one for each suit, in which bit n stands for the card of strength n.
"""

from collections.abc import Iterable
from functools import cache
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from spades_engine import DECK, Card, Rules, Suit

Small: TypeAlias = NDArray[np.int16]
"""Masks, slots or counts. The last axis runs over the hands that are played side by side."""
Numbers: TypeAlias = NDArray[np.int64]
Flags: TypeAlias = NDArray[np.bool_]
Reals: TypeAlias = NDArray[np.float64]

TRUMPS: Final = int(Suit.SPADES)
SUITS: Final[Small] = np.arange(4, dtype=np.int16)[:, None]
ONE: Final = np.int16(1)
WHOLE_SUIT: Final = (1 << 14) - 1
"""There are fourteen trumps when the 2 of diamonds is one."""

_UP_TO_HIGHEST: Final[Small] = np.repeat(
    (1 << np.arange(15)) - 1, [1, *(1 << np.arange(14))]
).astype(np.int16)


def slots_of(rules: Rules) -> tuple[int, ...]:
    """The slot for each `card.index`."""
    return _slots(rules.diamond_two_trump)


@cache
def _slots(diamond_two_trump: bool) -> tuple[int, ...]:
    rules = Rules(diamond_two_trump=diamond_two_trump)
    return tuple(16 * rules.suit_of(card) + rules.strength(card) for card in DECK)


def card_at(slot: int, rules: Rules) -> Card:
    return DECK[slots_of(rules).index(slot)]


def holding_of(cards: Iterable[Card], rules: Rules) -> Small:
    slots, masks = slots_of(rules), [0, 0, 0, 0]
    for card in cards:
        suit, strength = divmod(slots[card.index], 16)
        masks[suit] |= 1 << strength
    return np.array(masks, np.int16)


def cards_in(holding: Small, rules: Rules) -> list[Card]:
    masks = holding.tolist()
    return [
        card
        for card, slot in zip(DECK, slots_of(rules), strict=True)
        if masks[slot >> 4] >> (slot & 15) & 1
    ]


def unpack(packed: Numbers) -> Small:
    """From numbers in which bit n stands for slot n, to holdings: suits become the second axis."""
    return (packed[:, None] >> 16 * SUITS.astype(np.int64) & WHOLE_SUIT).astype(np.int16)


def shuffled_deals(rules: Rules, count: int, rng: np.random.Generator) -> Small:
    """Holdings by seat, suit and deal."""
    bits = 1 << np.array(slots_of(rules), np.int64)
    packs = rng.permuted(np.tile(bits, (count, 1)), axis=1)
    return unpack(packs.reshape(count, 4, 13).sum(axis=2).T)


def size(masks: Small) -> NDArray[np.int8]:
    sizes: NDArray[np.int8] = np.bitwise_count(masks).view(np.int8)
    return sizes


def up_to_highest(masks: Small) -> Small:
    """The highest card of each mask and everything below it; nothing for an empty mask."""
    return _UP_TO_HIGHEST.take(masks)


def below_lowest(masks: Small) -> Small:
    """Everything below the lowest card of each mask; every card for an empty mask."""
    return (masks - 1) & ~masks & WHOLE_SUIT
