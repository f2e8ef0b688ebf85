"""What a player would say is going on at a decision. Each has the first situation that fits."""

from typing import Final

from spades_engine import Phase, SeatView
from spades_engine.scores import NIL_POINTS, POINTS_A_TRICK

from .records import MoveName

_NILS: Final = (0, "on nil"), (2, "partner on nil"), (1, "opponent on nil"), (3, "opponent on nil")
"""By the steps clockwise to the seat whose nil still stands."""
_MANY_BAGS: Final = 8
_NEAR_A_SET: Final = 1
"""A side is near a set when it can spare no more tricks than this."""


def situation_of(view: SeatView, move: MoveName, best: MoveName) -> str:
    """The moves only tell a bid that is too high from one that is too low, and so on."""
    if view.phase is Phase.BLIND_NIL:
        return "blind nil offered"
    if view.phase is Phase.BID:
        return _bidding(view, move, best)
    side, left = view.seat & 1, len(view.cards)
    ours, theirs = _needs(view, side), _needs(view, 1 - side)
    for step, situation in _NILS if 0 in view.bids else ():
        if view.bids[seat := (view.seat + step) % 4] == 0 == view.tricks_taken[seat]:
            return situation
    if is_last_hand(view):
        return "last hand"
    if view.bags[side] + max(-ours, 0) >= _MANY_BAGS:
        return "eight bags or more"
    if 0 < ours <= left <= ours + _NEAR_A_SET:
        return "contract near a set"
    if 0 < theirs <= left <= theirs + _NEAR_A_SET:
        return "opponents near a set"
    if ours <= 0:
        return "contract made"
    return "contract lost" if ours > left else _winning_tricks(view)


def _bidding(view: SeatView, bid: MoveName, best: MoveName) -> str:
    if isinstance(bid, str):
        return "bidding nil"
    if isinstance(best, str):
        return "passing up a nil"
    if view.bids[view.partner] == 0:
        return "bidding opposite a nil"
    if bid == best:
        return "bidding right"
    return "bidding too high" if bid > best else "bidding too low"


def _winning_tricks(view: SeatView) -> str:
    if not (place := len(view.played) % 4):
        return "leading"
    if place > 1 and view.trick.winner is view.partner:
        return "partner is winning the trick"
    if view.rules.suit_of(view.legal_cards[0]) is not view.rules.suit_of(view.played[-place]):
        return "void in the suit led"
    return ("second to play", "third to play", "last to play")[place - 1]


def _needs(view: SeatView, side: int) -> int:
    """The tricks that a side's contract still lacks."""
    needs = 0
    for seat in (side, side + 2):
        if (bid := view.bids[seat] or 0) or view.rules.failed_nil_helps:
            needs += bid - view.tricks_taken[seat]
    return needs


def is_last_hand(view: SeatView) -> bool:
    """Whether the game ends if the bids so far are made."""
    totals = list(view.totals)
    for seat, bid in enumerate(view.bids):
        if bid is not None:
            totals[seat & 1] += POINTS_A_TRICK * bid or NIL_POINTS * (1 + bid.is_blind)
    return max(totals) >= view.rules.target or view.hand_number >= view.rules.max_hands
