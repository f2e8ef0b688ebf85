"""Advice on a bid. All that it is given is the bidder's view."""

from math import ceil

from spades_arena.bots.house.players.textbook.bids import count_tricks, round_bid, shape_of
from spades_arena.bots.house.players.textbook.suits import TRUMPS
from spades_engine import Bid, Rank, SeatView, format_cards

from .findings import Advice, Mistake


def bid_advice(view: SeatView, bid: Bid) -> Advice | None:
    tricks = _tricks(view)
    by_the_book = round_bid(tricks, view.bids[view.partner])
    if bid.is_nil:
        return _risky_nil(view, by_the_book)
    return _counted_honours(view, bid, tricks, by_the_book)


def _tricks(view: SeatView) -> float:
    """The book's count, unless more of the trumps are sure to win than the book allows for."""
    shape = shape_of(view.cards, view.rules)
    top = Rank.ACE + view.rules.diamond_two_trump
    # The best n trumps can lose only to the missing ones above the lowest of them.
    sure = max((2 * n - 1 - (top - low) for n, low in enumerate(shape[TRUMPS][::-1], 1)), default=0)
    return max(count_tricks(shape), count_tricks([*shape[:TRUMPS], []]) + sure)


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
    # A fourth spade, or the high cards that a partner's nil calls for, may explain a trick as well.
    hope = sum(map(view.rules.is_trump, view.cards)) >= 4 or view.bids[view.partner] == 0
    excess = bid - max(ceil(tricks), 1) - hope
    if len(honours) < 2 or not 0 < excess <= len(honours):
        return None
    why = (
        f"Bid {bid} on a hand that counts to {tricks:g}, leaning on {format_cards(honours)}, "
        "which are usually beaten or ruffed."
    )
    return Advice(Mistake.COUNTED_HONOURS, why, str(by_the_book))
