"""Counting a hand, and deciding on nil."""

from collections.abc import Sequence
from math import ceil, floor
from typing import Final, TypeAlias

from spades_engine import NIL, Card, Rank, Rules, SeatView

from .suits import SIDE_SUITS, TRUMPS, order_of

Shape: TypeAlias = Sequence[Sequence[int]]
"""The strengths held in each suit, weakest first. They compare with `Rank`."""

HIGH_BID: Final = 5
_HIGHEST_TO_DUCK_WITH: Final = (Rank.EIGHT, Rank.JACK)
"""For a nil, the most that the lowest and the second lowest card of a side suit may be."""


def shape_of(cards: Sequence[Card], rules: Rules) -> Shape:
    order = order_of(rules)
    return [[order.strength[card.index] for card in suit] for suit in order.by_suit(cards)]


def choose_bid(view: SeatView) -> int:
    shape = shape_of(view.cards, view.rules)
    partners_bid = view.bids[view.partner]
    # Two nils leave nobody to cover either.
    if view.rules.nil and partners_bid != NIL and is_nil_hand(shape):
        return NIL
    return round_bid(count_tricks(shape), partners_bid)


def count_tricks(shape: Shape) -> float:
    trumps = shape[TRUMPS]
    tricks = _trump_tricks(trumps) + sum(_side_tricks(shape[suit]) for suit in SIDE_SUITS)
    if len(trumps) >= 3:
        tricks += sum(len(shape[suit]) <= 1 for suit in SIDE_SUITS)
    return tricks


def _trump_tricks(trumps: Sequence[int]) -> float:
    honours = sum(strength >= Rank.KING for strength in trumps)
    guarded_queen = Rank.QUEEN in trumps[2:]
    return honours + guarded_queen + max(len(trumps) - 4, 0)


def _side_tricks(suit: Sequence[int]) -> float:
    tricks = float(Rank.ACE in suit)
    if Rank.KING in suit[1:] or (tricks and Rank.KING in suit):
        tricks += 0.75
    # In a longer suit, somebody is ruffing by the time the queen is high.
    if tricks and Rank.QUEEN in suit and len(suit) <= 3:
        tricks += 0.5
    return tricks


def round_bid(tricks: float, partners_bid: int | None) -> int:
    """The nearest number, with a half going down; then the partner's bid has its say."""
    if partners_bid == NIL:
        bid = ceil(tricks)  # Covering a nil wins tricks with cards that would otherwise duck.
    elif partners_bid is not None and partners_bid >= HIGH_BID:
        bid = floor(tricks)  # Two strong hands crash each other's doubtful winners.
    else:
        bid = ceil(tricks - 0.5)
    return max(1, min(bid, 13 - (partners_bid or 0)))


def is_nil_hand(shape: Shape) -> bool:
    trumps = shape[TRUMPS]
    if len(trumps) > 3 or any(strength > Rank.TEN for strength in trumps):
        return False
    return all(_can_duck(shape[suit]) for suit in SIDE_SUITS)


def _can_duck(suit: Sequence[int]) -> bool:
    return all(strength < Rank.KING for strength in suit) and all(
        strength <= limit for strength, limit in zip(suit, _HIGHEST_TO_DUCK_WITH, strict=False)
    )


def wants_blind_nil(view: SeatView) -> bool:
    """It fails more often than not, so it is only for a game that is otherwise lost."""
    ours, theirs = view.totals[view.side], view.totals[view.side.opponents]
    return view.bids[view.partner] != NIL and theirs >= max(view.rules.target - 60, ours + 200)
