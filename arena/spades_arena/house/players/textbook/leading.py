"""The first card of a trick."""

from collections.abc import Sequence

from spades_engine import Card, Seat, Suit

from .aims import Aim, can_attack_nil
from .bidding import HIGH_BID
from .suits import SIDE_SUITS, TRUMPS
from .table import Table


def lead(table: Table, aim: Aim) -> Card:
    if aim is Aim.COVER_NIL:
        return _lead_to_cover(table)
    if aim is not Aim.MAKE_NIL:
        for seat in table.opponents:
            if table.is_on_nil(seat) and (aim is Aim.LOSE_TRICKS or can_attack_nil(table)):
                return _lead_to_attack(table, seat)
    if aim is Aim.WIN_TRICKS:
        return _lead_a_trump(table) or lead_a_side_suit(table)
    return _lead_to_lose(table, table.view.legal_cards)


def holds_most_trumps(table: Table) -> bool:
    """Whether the side is well ahead in trumps, if the partner has a third of those unseen."""
    return 2 * len(table.held[TRUMPS]) > len(table.unseen[TRUMPS]) + 1


def should_draw_trumps(table: Table) -> bool:
    view = table.view
    if not holds_most_trumps(table) or all(table.is_void(seat, TRUMPS) for seat in table.opponents):
        return False
    partner_ruffs = any(
        table.held[suit] and table.can_ruff(view.partner, suit) for suit in SIDE_SUITS
    )
    has_void = any(table.unseen[suit] and not table.held[suit] for suit in SIDE_SUITS)
    few_to_ruff_with = has_void and len(table.held[TRUMPS]) <= 3
    return not partner_ruffs and not few_to_ruff_with


def _lead_a_trump(table: Table) -> Card | None:
    trumps = table.held[TRUMPS]
    if trumps and trumps[0] in table.view.legal_cards and should_draw_trumps(table):
        return _top_or_bottom(table, TRUMPS)
    return None


def lead_a_side_suit(table: Table) -> Card:
    """The best lead for winning tricks without touching trumps, if there is anything else."""
    view = table.view
    suits = [suit for suit in SIDE_SUITS if table.held[suit]]
    if not suits:
        return _top_or_bottom(table, TRUMPS)
    suits = [
        suit for suit in suits if not any(table.can_ruff(seat, suit) for seat in table.opponents)
    ] or suits
    suits.sort(key=lambda suit: len(table.held[suit]))

    for suit in suits:
        if table.is_master(table.held[suit][-1]):
            return table.held[suit][-1]
    for suit in suits:
        if table.can_ruff(view.partner, suit):
            return table.held[suit][0]

    # The shortest suit finds a strong partner's aces, and sets up the ruff that breaks spades.
    partner_is_strong = (view.bids[view.partner] or 0) >= HIGH_BID
    wants_spades_broken = not view.spades_broken and holds_most_trumps(table)
    if partner_is_strong or wants_spades_broken:
        return table.held[suits[0]][0]
    # Leading away from a king gives up the trick that it would win by waiting.
    suit = min(suits, key=lambda suit: table.unseen_above(table.held[suit][-1]) == 1)
    return table.held[suit][0]


def _top_or_bottom(table: Table, suit: Suit) -> Card:
    cards = table.held[suit]
    return cards[-1] if table.is_master(cards[-1]) else cards[0]


def _lead_to_cover(table: Table) -> Card:
    """A suit that the partner lacks lets it discard; failing that, the hardest card to beat."""
    legal, partner = table.view.legal_cards, table.view.partner
    lacking = [suit for suit in SIDE_SUITS if table.held[suit] and table.is_void(partner, suit)]
    if lacking:
        return _top_or_bottom(table, lacking[0])
    return min(legal, key=lambda card: (table.unseen_above(card), table.suit(card) is TRUMPS))


def _lead_to_attack(table: Table, nil_bidder: Seat) -> Card:
    """Low, in a suit that the nil bidder may still have to follow."""
    legal = table.view.legal_cards
    lacking = [suit for suit in Suit if table.is_void(nil_bidder, suit)]
    cards = [card for card in legal if table.suit(card) not in lacking]
    return _lead_to_lose(table, cards or legal)


def _lead_to_lose(table: Table, cards: Sequence[Card]) -> Card:
    return min(
        cards,
        key=lambda card: (
            table.is_master(card),
            table.unseen_below(card),
            len(table.held[table.suit(card)]),
        ),
    )
