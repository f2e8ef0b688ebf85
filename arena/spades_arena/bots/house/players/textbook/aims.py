"""What a seat is trying to do with its next card."""

from enum import Enum, auto
from typing import Final

from spades_engine import Side

from .knowledge import Knowledge
from .suits import TRUMPS

MANY_BAGS: Final = 8
_SPARE_TRICKS_FOR_A_SET: Final = 1


class Aim(Enum):
    MAKE_NIL = auto()
    COVER_NIL = auto()
    WIN_TRICKS = auto()
    LOSE_TRICKS = auto()


def choose_aim(known: Knowledge) -> Aim:
    view = known.view
    if known.is_on_nil(view.seat):
        return Aim.MAKE_NIL
    if known.is_on_nil(view.partner):
        return Aim.COVER_NIL
    if _contract_needs_me(known) or _set_is_worth_trying(known):
        return Aim.WIN_TRICKS
    return Aim.LOSE_TRICKS


def _contract_needs_me(known: Knowledge) -> bool:
    view = known.view
    if not known.is_undecided(view.side) or not known.counts_for_contract(view.seat):
        return False
    # A master trump wins whenever it is played, so the contract can count on it already.
    certain = sum(known.is_master(card) and view.would_win(card) for card in known.held[TRUMPS])
    lacking = known.needs(view.side) - certain
    if _bags_now(known, view.side) >= MANY_BAGS and 3 * lacking <= known.tricks_left:
        # While there is time, leave the partner's share to the partner, who will win it anyway.
        return lacking > max((view.bids[view.partner] or 0) - view.tricks_taken[view.partner], 0)
    return lacking > 0


def can_attack_nil(known: Knowledge) -> bool:
    """Attacking gives tricks away, so the side's own contract must have some to spare."""
    return 2 * known.needs(known.view.side) <= known.tricks_left


def _set_is_worth_trying(known: Knowledge) -> bool:
    """A failed try costs bags, and a side near ten bags is better fed than set."""
    opponents = known.view.side.opponents
    if not known.is_undecided(opponents):
        return False
    if any(_bags_now(known, side) >= MANY_BAGS for side in Side):
        return False
    return known.tricks_left - known.needs(opponents) <= _SPARE_TRICKS_FOR_A_SET


def _bags_now(known: Knowledge, side: Side) -> int:
    return known.view.bags[side] + max(-known.needs(side), 0)
