"""Judging a bid. All that it is given is the bidder's view."""

from math import ceil

from spades_engine import Bid, Rank, SeatView, format_cards

from ..house.players.textbook.bids import count_tricks, round_bid, shape_of
from .findings import Advice, Mistake


def judge_bid(view: SeatView, bid: Bid) -> Advice | None:
    if bid.is_blind:
        return None
    tricks = count_tricks(shape_of(view.cards, view.rules))
    by_the_book = round_bid(tricks, view.bids[view.partner])
    if bid.is_nil:
        return _risky_nil(view, by_the_book)
    return _counted_honours(view, bid, tricks, by_the_book)


def _risky_nil(view: SeatView, by_the_book: int) -> Advice | None:
    high = [card for card in view.cards if view.rules.strength(card) >= Rank.KING]
    trumps = sum(map(view.rules.is_trump, view.cards))
    dangers = [format_cards(high)] if high else []
    if trumps >= 4:
        dangers.append(f"{trumps} spades")
    if not dangers:
        return None
    why = f"Bid nil holding {' and '.join(dangers)}, which may be forced to win a trick."
    return Advice(Mistake.RISKY_NIL, why, str(by_the_book))


def _counted_honours(view: SeatView, bid: Bid, tricks: float, by_the_book: int) -> Advice | None:
    """Rounding up is a matter of taste, and so is hoping for a trick from a single honour."""
    honours = [
        card
        for card in view.cards
        if card.rank in (Rank.JACK, Rank.QUEEN) and not view.rules.is_trump(card)
    ]
    excess = bid - max(ceil(tricks), 1)
    if len(honours) < 2 or not 0 < excess <= len(honours):
        return None
    why = (
        f"Bid {bid} on a hand that counts to {tricks:g}, leaning on {format_cards(honours)}, "
        "which are usually beaten or ruffed."
    )
    return Advice(Mistake.COUNTED_HONOURS, why, str(by_the_book))
