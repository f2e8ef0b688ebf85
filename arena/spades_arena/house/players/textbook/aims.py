"""What a seat is trying to do with its next card."""

from enum import Enum, auto
from typing import Final

from spades_engine import Side

from .suits import TRUMPS
from .table import Table

MANY_BAGS: Final = 8
_SPARE_TRICKS_FOR_A_SET: Final = 1


class Aim(Enum):
    MAKE_NIL = auto()
    COVER_NIL = auto()
    WIN_TRICKS = auto()
    LOSE_TRICKS = auto()


def choose_aim(table: Table) -> Aim:
    view = table.view
    if table.is_on_nil(view.seat):
        return Aim.MAKE_NIL
    if table.is_on_nil(view.partner):
        return Aim.COVER_NIL
    if _contract_needs_me(table) or _set_is_worth_trying(table):
        return Aim.WIN_TRICKS
    return Aim.LOSE_TRICKS


def _contract_needs_me(table: Table) -> bool:
    view = table.view
    if not table.is_undecided(view.side) or not table.counts_for_contract(view.seat):
        return False
    # A master trump wins whenever it is played, so the contract can count on it already.
    certain = sum(table.is_master(card) and view.would_win(card) for card in table.held[TRUMPS])
    lacking = table.needs(view.side) - certain
    if _bags_now(table, view.side) >= MANY_BAGS and 3 * lacking <= table.tricks_left:
        # While there is time, leave the partner's share to the partner, who will win it anyway.
        return lacking > max((view.bids[view.partner] or 0) - view.tricks_taken[view.partner], 0)
    return lacking > 0


def can_attack_nil(table: Table) -> bool:
    """Attacking gives tricks away, so the side's own contract must have some to spare."""
    return 2 * table.needs(table.view.side) <= table.tricks_left


def _set_is_worth_trying(table: Table) -> bool:
    """A failed try costs bags, and a side near ten bags is better fed than set."""
    opponents = table.view.side.opponents
    if not table.is_undecided(opponents):
        return False
    if any(_bags_now(table, side) >= MANY_BAGS for side in Side):
        return False
    return table.tricks_left - table.needs(opponents) <= _SPARE_TRICKS_FOR_A_SET


def _bags_now(table: Table, side: Side) -> int:
    return table.view.bags[side] + max(-table.needs(side), 0)
