"""What the play so far proves about the cards that a seat cannot see."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from .cards import DECK, Suit
from .masks import WHOLE_PACK, CardMask, mask_of
from .seats import Seat
from .view import SeatView


def readings(view: SeatView, seats: Sequence[Seat]) -> Iterator[tuple[list[CardMask], set[Seat]]]:
    """The cards that each seat cannot hold, and the seats that have then revoked.

    Where revokes stand, the voids that were shown may fit no deal. So the first reading believes
    them all, and later ones doubt more and more of `seats`. Take the first that some deal fits.
    """
    certain, shown, revoked = _read_play(view)
    for count in range(len(seats) + 1):
        for doubted in combinations(seats, count):
            barred = [certain[seat] | shown[seat] * (seat not in doubted) for seat in Seat]
            yield barred, {*revoked, *doubted}
    raise ValueError("No deal could have led to this view.")


def _read_play(view: SeatView) -> tuple[list[CardMask], list[CardMask], set[Seat]]:
    """What each seat lacks for certain, and what unless it revoked. And who is seen to have."""
    rules, ranking = view.rules, view.rules._ranking
    certain, shown, revoked = [0, 0, 0, 0], [0, 0, 0, 0], set()
    broken = False
    for place, (seat, card) in enumerate(view.plays):
        if rules.is_opening(place // 4 + 1):
            height = ranking.height(card)
            certain[seat] |= mask_of(each for each in DECK if ranking.height(each) < height)
            continue
        suit, led = rules.suit_of(card), rules.suit_of(view.played[place - place % 4])
        if shown[seat] & card._bit:
            revoked.add(seat)
            shown[seat] &= ~ranking.suit_masks[suit]
        if suit is not led:
            shown[seat] |= ranking.suit_masks[led]
        if suit is Suit.SPADES and not broken:
            if place % 4 == 0:
                certain[seat] |= WHOLE_PACK ^ ranking.suit_masks[suit]
            broken = rules.spades_broken_by == "any" or suit is not led
    if shown[view.seat] & mask_of(view.cards):
        revoked.add(view.seat)
    return certain, shown, revoked
