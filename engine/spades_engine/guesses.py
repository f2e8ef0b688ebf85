"""From a guess at what each seat holds now, back to the deal."""

from collections.abc import Sequence

from .cards import Card
from .deals import Deal, share_out
from .errors import InvalidDealError
from .masks import WHOLE_PACK, mask_of
from .view import SeatView


def guessed_deal(view: SeatView, holdings: Sequence[Sequence[Card]]) -> Deal:
    spent: list[list[Card]] = [[], [], [], []]
    for position, card in enumerate(view.played):
        spent[(view.leaders[position >> 2] + position) & 3].append(card)
    share_out(holdings, [13 - len(cards) for cards in spent], WHOLE_PACK ^ mask_of(view.played))
    if not set(view.cards) <= set(holdings[view.seat]):
        raise InvalidDealError(f"{view.seat.name.title()} must keep the cards that it sees.")
    return Deal([*now, *gone] for now, gone in zip(holdings, spent, strict=True))
