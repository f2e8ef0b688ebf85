"""A deal: the thirteen cards that each seat starts a hand with."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Final

from .cards import DECK, Card, format_cards
from .errors import InvalidDealError
from .masks import WHOLE_PACK, CardMask, cards_in, mask_of
from .seats import SEATS, Seat

_BITS: Final = tuple(card._bit for card in DECK)


class Deal:
    """Four holdings, North's first. `deal[seat]` gives a seat's cards, sorted."""

    __slots__ = ("_masks",)

    def __init__(self, holdings: Iterable[Sequence[Card]]) -> None:
        self._masks = share_out(tuple(holdings), (13, 13, 13, 13), WHOLE_PACK)

    @classmethod
    def from_deck(cls, deck: Sequence[Card]) -> Deal:
        """North gets the first thirteen cards, East the next, and so on."""
        return cls((deck[:13], deck[13:26], deck[26:39], deck[39:]))

    @classmethod
    def shuffled(cls, rng: Random) -> Deal:
        bits = list(_BITS)
        rng.shuffle(bits)
        return cls._of_bits(bits)

    @classmethod
    def _of_bits(cls, bits: Sequence[CardMask]) -> Deal:
        deal = object.__new__(cls)  # A shuffled pack needs no checking.
        deal._masks = sum(bits[:13]), sum(bits[13:26]), sum(bits[26:39]), sum(bits[39:])
        return deal

    def __getitem__(self, seat: Seat) -> tuple[Card, ...]:
        return cards_in(self._masks[seat])

    def __iter__(self) -> Iterator[tuple[Card, ...]]:
        return map(cards_in, self._masks)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deal) and self._masks == other._masks

    def __hash__(self) -> int:
        return hash(self._masks)

    def __repr__(self) -> str:
        return "<Deal " + ", ".join(f"{seat}: {format_cards(self[seat])}" for seat in SEATS) + ">"


def share_out(
    holdings: Sequence[Sequence[Card]], sizes: Sequence[int], pack: CardMask
) -> tuple[CardMask, ...]:
    """The holdings as masks, once it is clear that they divide `pack` into the given sizes."""
    if len(holdings) != len(SEATS):
        raise InvalidDealError(f"There are 4 seats, but {len(holdings)} holdings were given.")
    for seat, cards, size in zip(SEATS, holdings, sizes, strict=True):
        if len(cards) != size:
            raise InvalidDealError(f"{seat.name.title()} has {len(cards)} cards, not {size}.")
    masks = north, east, south, west = tuple(map(mask_of, holdings))
    if missing := pack & ~(north | east | south | west):
        given = [card for cards in holdings for card in cards]
        extra = {card for card in given if given.count(card) > 1 or not card._bit & pack}
        raise InvalidDealError(
            f"The pack would have {format_cards(sorted(extra))} twice, "
            f"and nobody has {format_cards(cards_in(missing))}."
        )
    return masks


def numbered_deal(number: int) -> Deal:
    """Each place of the pack, from the last down, is exchanged with one that the number picks."""
    bits = list(_BITS)
    for last in range(51, 0, -1):
        number, other = divmod(number, last + 1)
        bits[last], bits[other] = bits[other], bits[last]
    return Deal._of_bits(bits)
