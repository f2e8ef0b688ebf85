"""Sets of cards as bit masks, which make a hand cheap to play and to copy."""

from collections.abc import Iterable
from typing import Final, TypeAlias

from .cards import DECK, Card, Suit

CardMask: TypeAlias = int
"""Bit n is set when the card with index n is in the set."""

WHOLE_PACK: Final[CardMask] = (1 << 52) - 1

# Every set of each suit's cards, by its 13 bits. They are lists, since in one dict the masks of the
# higher suits would all collide, and start empty, since many bots never need them.
_HOLDINGS: Final[tuple[list[tuple[Card, ...]], ...]] = ([], [], [], [])
_CLUBS, _DIAMONDS, _HEARTS, _SPADES = _HOLDINGS


def _list_holdings(suit: Suit) -> list[tuple[Card, ...]]:
    holdings: list[tuple[Card, ...]] = [()]
    for top in zip(DECK[13 * suit : 13 * suit + 13]):
        holdings += [lower + top for lower in holdings]
    return holdings


def mask_of(cards: Iterable[Card]) -> CardMask:
    mask = 0
    for card in cards:
        mask |= card._bit
    return mask


def cards_in(mask: CardMask) -> tuple[Card, ...]:
    """The cards in order of index."""
    if not _SPADES:
        for suit in Suit:
            _HOLDINGS[suit][:] = _list_holdings(suit)
    # Most masks are of one suit, and comparing costs less than masking.
    if mask < 0x2000:
        return _CLUBS[mask]
    minors, majors = mask & 0x3FFFFFF, mask >> 26
    if not majors:
        return _CLUBS[minors & 0x1FFF] + _DIAMONDS[minors >> 13]
    high = _HEARTS[majors] if majors < 0x2000 else _HEARTS[majors & 0x1FFF] + _SPADES[majors >> 13]
    return _CLUBS[minors & 0x1FFF] + _DIAMONDS[minors >> 13] + high if minors else high
