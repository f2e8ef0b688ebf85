"""The first card of a trick."""

from collections.abc import Sequence

from spades_engine import Card, Seat, Suit

from .aims import Aim, can_attack_nil
from .bids import HIGH_BID
from .knowledge import Knowledge
from .suits import SIDE_SUITS, TRUMPS


def lead(known: Knowledge, aim: Aim) -> Card:
    if aim is Aim.COVER_NIL:
        return _lead_to_cover(known)
    if aim is not Aim.MAKE_NIL:
        for seat in known.opponents:
            if known.is_on_nil(seat) and (aim is Aim.LOSE_TRICKS or can_attack_nil(known)):
                return _lead_to_attack(known, seat)
    if aim is Aim.WIN_TRICKS:
        return _lead_a_trump(known) or lead_a_side_suit(known)
    return _lead_to_lose(known, known.view.legal_cards)


def holds_most_trumps(known: Knowledge) -> bool:
    """Whether the side is well ahead in trumps, if the partner has a third of those unseen."""
    return 2 * len(known.held[TRUMPS]) > len(known.unseen[TRUMPS]) + 1


def should_draw_trumps(known: Knowledge) -> bool:
    view = known.view
    if not holds_most_trumps(known) or all(known.is_void(seat, TRUMPS) for seat in known.opponents):
        return False
    partner_ruffs = any(
        known.held[suit] and known.can_ruff(view.partner, suit) for suit in SIDE_SUITS
    )
    has_void = any(known.unseen[suit] and not known.held[suit] for suit in SIDE_SUITS)
    few_to_ruff_with = has_void and len(known.held[TRUMPS]) <= 3
    return not partner_ruffs and not few_to_ruff_with


def _lead_a_trump(known: Knowledge) -> Card | None:
    trumps = known.held[TRUMPS]
    if trumps and trumps[0] in known.view.legal_cards and should_draw_trumps(known):
        return _top_or_bottom(known, TRUMPS)
    return None


def lead_a_side_suit(known: Knowledge) -> Card:
    """The best lead for winning tricks without touching trumps, if there is anything else."""
    view = known.view
    suits = [suit for suit in SIDE_SUITS if known.held[suit]]
    if not suits:
        return _top_or_bottom(known, TRUMPS)
    suits = [
        suit for suit in suits if not any(known.can_ruff(seat, suit) for seat in known.opponents)
    ] or suits
    suits.sort(key=lambda suit: len(known.held[suit]))

    for suit in suits:
        if known.is_master(known.held[suit][-1]):
            return known.held[suit][-1]
    for suit in suits:
        if known.can_ruff(view.partner, suit):
            return known.held[suit][0]

    # The shortest suit finds a strong partner's aces, and sets up the ruff that breaks spades.
    partner_is_strong = (view.bids[view.partner] or 0) >= HIGH_BID
    wants_spades_broken = not view.spades_broken and holds_most_trumps(known)
    if partner_is_strong or wants_spades_broken:
        return known.held[suits[0]][0]
    # Leading away from a king gives up the trick that it would win by waiting.
    suit = min(suits, key=lambda suit: known.unseen_above(known.held[suit][-1]) == 1)
    return known.held[suit][0]


def _top_or_bottom(known: Knowledge, suit: Suit) -> Card:
    cards = known.held[suit]
    return cards[-1] if known.is_master(cards[-1]) else cards[0]


def _lead_to_cover(known: Knowledge) -> Card:
    """A suit that the partner lacks lets it discard; failing that, the hardest card to beat."""
    legal, partner = known.view.legal_cards, known.view.partner
    lacking = [suit for suit in SIDE_SUITS if known.held[suit] and known.is_void(partner, suit)]
    if lacking:
        return _top_or_bottom(known, lacking[0])
    return min(legal, key=lambda card: (known.unseen_above(card), known.suit(card) is TRUMPS))


def _lead_to_attack(known: Knowledge, nil_bidder: Seat) -> Card:
    """Low, in a suit that the nil bidder may still have to follow."""
    legal = known.view.legal_cards
    lacking = [suit for suit in Suit if known.is_void(nil_bidder, suit)]
    cards = [card for card in legal if known.suit(card) not in lacking]
    return _lead_to_lose(known, cards or legal)


def _lead_to_lose(known: Knowledge, cards: Sequence[Card]) -> Card:
    return min(
        cards,
        key=lambda card: (
            known.is_master(card),
            known.unseen_below(card),
            len(known.held[known.suit(card)]),
        ),
    )
