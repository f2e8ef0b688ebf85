"""Advice on a card. All that it is given is the player's view."""

from typing import Final

from spades_arena.bots.house.players.textbook.aims import Aim, choose_aim
from spades_arena.bots.house.players.textbook.follows import Choice
from spades_arena.bots.house.players.textbook.knowledge import Knowledge
from spades_arena.bots.house.players.textbook.leads import lead, should_draw_trumps
from spades_arena.bots.house.players.textbook.suits import TRUMPS
from spades_engine import Card, Seat, SeatView

from .findings import Advice, Mistake

_LONG_TRUMPS: Final = 4
_ENOUGH_TO_GO_ROUND: Final = 3


def card_advice(view: SeatView, card: Card) -> Advice | None:
    """A forced card was no choice, and a revoke is a matter for the rules."""
    if len(view.legal_cards) == 1 or card not in view.legal_cards:
        return None
    known = Knowledge(view)
    if known.trick.winner is view.partner:
        return _overtook_partner(known, card)
    # While a nil stands, making, covering or breaking it outweighs bags and trumps.
    if any(map(known.is_on_nil, Seat)):
        return None
    return _needless_bag(known, card) or _undrawn_trumps(known, card)


def _overtook_partner(known: Knowledge, card: Card) -> Advice | None:
    view, partners_card = known.view, known.trick.winning_card
    if partners_card is None or not view.would_win(card):
        return None
    if known.is_on_nil(view.partner) or not known.counts_for_contract(view.partner):
        return None
    # With the contract settled, a winner is better spent here than on a bag of its own.
    if not known.is_undecided(view.side):
        return None
    choice = Choice(known)
    if not choice.losers or not (choice.is_last or _gains_nothing(known, card, partners_card)):
        return None
    why = f"Played {card} over partner's {partners_card}, which needed no help."
    return Advice(Mistake.OVERTOOK_PARTNER, why, str(choice.cheapest()))


def _gains_nothing(known: Knowledge, card: Card, partners_card: Card) -> bool:
    """Whether the last seat is as unlikely to beat the partner's card as to beat this one."""
    suit = known.suit(partners_card)
    if known.suit(card) is suit:
        return known.unseen_above(card) == known.unseen_above(partners_card)
    return (
        known.is_master(partners_card)
        and len(known.unseen[suit]) >= _ENOUGH_TO_GO_ROUND
        and not known.can_ruff(known.view.seat.left, suit)
    )


def _needless_bag(known: Knowledge, card: Card) -> Advice | None:
    view = known.view
    if known.needs(view.side) > 0 or known.is_undecided(view.side.opponents):
        return None
    # The top trump takes a trick sooner or later, so playing it adds no bag.
    if not view.would_win(card) or (known.suit(card) is TRUMPS and known.is_master(card)):
        return None
    if known.trick.cards:
        losers = Choice(known).losers
        if not losers:
            return None
        better = known.highest(losers)
    else:
        better = lead(known, Aim.LOSE_TRICKS)
        if not known.is_master(card) or known.unseen_above(better) <= known.unseen_below(better):
            return None
    why = f"Took a bag with {card}, with the contract made and nothing left to set or cover."
    return Advice(Mistake.NEEDLESS_BAG, why, str(better))


def _undrawn_trumps(known: Knowledge, card: Card) -> Advice | None:
    view, trumps = known.view, known.held[TRUMPS]
    if known.suit(card) is TRUMPS or len(trumps) < _LONG_TRUMPS:
        return None
    if known.unseen_above(trumps[-1]) > 1 or trumps[0] not in view.legal_cards:
        return None
    if choose_aim(known) is not Aim.WIN_TRICKS or not should_draw_trumps(known):
        return None
    holding = f"{len(trumps)} spades headed by {trumps[-1]}"
    if not known.trick.cards:
        why = f"Led {card} instead of drawing trumps with {holding}."
        return Advice(Mistake.UNDRAWN_TRUMPS, why, str(lead(known, Aim.WIN_TRICKS)))
    ruffs = Choice(known).winners
    if view.spades_broken or not ruffs:
        return None
    why = f"Discarded {card} instead of ruffing to break spades, with {holding}."
    return Advice(Mistake.UNDRAWN_TRUMPS, why, str(known.lowest(ruffs)))
