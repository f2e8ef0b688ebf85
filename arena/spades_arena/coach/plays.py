"""Judging a card. All that it is given is the player's view."""

from typing import Final

from spades_engine import Card, Seat, SeatView

from ..house.players.textbook.aims import Aim, choose_aim
from ..house.players.textbook.following import Choice
from ..house.players.textbook.leading import lead, should_draw_trumps
from ..house.players.textbook.suits import TRUMPS
from ..house.players.textbook.table import Table
from .findings import Advice, Mistake

_LONG_TRUMPS: Final = 4
_ENOUGH_TO_GO_ROUND: Final = 3


def judge_card(view: SeatView, card: Card) -> Advice | None:
    """A forced card was no choice, and a revoke is a matter for the rules."""
    if len(view.legal_cards) == 1 or card not in view.legal_cards:
        return None
    table = Table(view)
    if table.trick.winner is view.partner:
        return _overtook_partner(table, card)
    # While a nil stands, making, covering or breaking it outweighs bags and trumps.
    if any(map(table.is_on_nil, Seat)):
        return None
    return _needless_bag(table, card) or _undrawn_trumps(table, card)


def _overtook_partner(table: Table, card: Card) -> Advice | None:
    view, partners_card = table.view, table.trick.winning_card
    if partners_card is None or not view.would_win(card):
        return None
    if table.is_on_nil(view.partner) or not table.counts_for_contract(view.partner):
        return None
    # With the contract settled, a winner is better spent here than on a bag of its own.
    if not table.is_undecided(view.side):
        return None
    choice = Choice(table)
    if not choice.losers or not (choice.is_last or _gains_nothing(table, card, partners_card)):
        return None
    why = f"Played {card} over partner's {partners_card}, which needed no help."
    return Advice(Mistake.OVERTOOK_PARTNER, why, str(choice.cheapest()))


def _gains_nothing(table: Table, card: Card, partners_card: Card) -> bool:
    """Whether the last seat is as unlikely to beat the partner's card as to beat this one."""
    suit = table.suit(partners_card)
    if table.suit(card) is suit:
        return table.unseen_above(card) == table.unseen_above(partners_card)
    return (
        table.is_master(partners_card)
        and len(table.unseen[suit]) >= _ENOUGH_TO_GO_ROUND
        and not table.can_ruff(table.view.seat.left, suit)
    )


def _needless_bag(table: Table, card: Card) -> Advice | None:
    view = table.view
    if table.needs(view.side) > 0 or table.is_undecided(view.side.opponents):
        return None
    # The top trump takes a trick sooner or later, so playing it adds no bag.
    if not view.would_win(card) or (table.suit(card) is TRUMPS and table.is_master(card)):
        return None
    if table.trick.cards:
        losers = Choice(table).losers
        if not losers:
            return None
        better = table.highest(losers)
    else:
        better = lead(table, Aim.LOSE_TRICKS)
        if not table.is_master(card) or table.unseen_above(better) <= table.unseen_below(better):
            return None
    why = f"Took a bag with {card}, with the contract made and nothing left to set or cover."
    return Advice(Mistake.NEEDLESS_BAG, why, str(better))


def _undrawn_trumps(table: Table, card: Card) -> Advice | None:
    view, trumps = table.view, table.held[TRUMPS]
    if table.suit(card) is TRUMPS or len(trumps) < _LONG_TRUMPS:
        return None
    if table.unseen_above(trumps[-1]) > 1 or trumps[0] not in view.legal_cards:
        return None
    if choose_aim(table) is not Aim.WIN_TRICKS or not should_draw_trumps(table):
        return None
    holding = f"{len(trumps)} spades headed by {trumps[-1]}"
    if not table.trick.cards:
        why = f"Led {card} instead of drawing trumps with {holding}."
        return Advice(Mistake.UNDRAWN_TRUMPS, why, str(lead(table, Aim.WIN_TRICKS)))
    ruffs = Choice(table).winners
    if view.spades_broken or not ruffs:
        return None
    why = f"Discarded {card} instead of ruffing to break spades, with {holding}."
    return Advice(Mistake.UNDRAWN_TRUMPS, why, str(table.lowest(ruffs)))
