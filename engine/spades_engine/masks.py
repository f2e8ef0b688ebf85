"""Sets of cards as bit masks, which make a hand cheap to play and to copy."""

from collections.abc import Iterable
from typing import Final, TypeAlias

from .cards import DECK, Card

CardMask: TypeAlias = int
"""Bit n is set when the card with index n is in the set."""

WHOLE_PACK: Final[CardMask] = (1 << 52) - 1
_CLUBS, _DIAMONDS, _HEARTS, _SPADES = (0x1FFF << (13 * suit) for suit in range(4))


class _SuitHoldings(dict[CardMask, tuple[Card, ...]]):
    """The cards of a one-suit mask. Filled on demand, since all 32,768 would slow the import."""

    def __missing__(self, mask: CardMask) -> tuple[Card, ...]:
        top = mask.bit_length() - 1
        cards = self[mask] = (*self[mask ^ (1 << top)], DECK[top])
        return cards


_HOLDINGS: Final = _SuitHoldings({0: ()})


def mask_of(cards: Iterable[Card]) -> CardMask:
    mask = 0
    for card in cards:
        mask |= card._bit
    return mask


def cards_in(mask: CardMask) -> tuple[Card, ...]:
    """The cards in order of index."""
    known = _HOLDINGS.get(mask)
    if known is not None:
        return known
    return (
        _HOLDINGS[mask & _CLUBS]
        + _HOLDINGS[mask & _DIAMONDS]
        + _HOLDINGS[mask & _HEARTS]
        + _HOLDINGS[mask & _SPADES]
    )
