"""The second, third and fourth cards of a trick."""

from spades_engine import Card, Seat

from .aims import Aim, can_attack_nil
from .knowledge import Knowledge
from .suits import TRUMPS


class Choice:
    """The legal cards, split by whether they would beat what is on the table."""

    def __init__(self, known: Knowledge) -> None:
        view = known.view
        self.known = known
        self.winners: list[Card] = []
        self.losers: list[Card] = []
        for card in view.legal_cards:
            (self.winners if view.would_win(card) else self.losers).append(card)
        self.is_last = len(known.trick.cards) == 3

    def has_played(self, seat: Seat) -> bool:
        return self.known.trick.card_of(seat) is not None

    def cheapest(self) -> Card:
        """The card that will be missed least, and no winner while there is a loser."""
        known = self.known
        return min(
            self.losers or self.winners,
            key=lambda card: (
                known.suit(card) is TRUMPS,
                known.is_master(card),
                known.strength(card),
            ),
        )


def follow(known: Knowledge, aim: Aim) -> Card:
    choice = Choice(known)
    if aim is Aim.MAKE_NIL:
        return max(choice.losers, key=lambda card: _danger(known, card), default=_duck(choice))
    if aim is Aim.COVER_NIL and _partner_needs_cover(choice):
        return _cover(choice)
    if aim is Aim.LOSE_TRICKS or _nil_may_be_caught(choice):
        return _duck(choice)
    if aim is Aim.COVER_NIL and not known.is_undecided(known.view.side):
        return choice.cheapest()  # The high cards are kept for covering.
    return _try_to_win(choice)


def _duck(choice: Choice) -> Card:
    """Shed the highest card that loses, which also saves the low ones for later."""
    known = choice.known
    if choice.losers:
        return known.highest(choice.losers)
    # The last seat wins whatever it plays, so it may as well be rid of its highest.
    return known.highest(choice.winners) if choice.is_last else known.lowest(choice.winners)


def _danger(known: Knowledge, card: Card) -> tuple[bool, int, int]:
    """For a nil, a high card is safer with low ones beside it to play first."""
    suit, strength = known.suit(card), known.strength(card)
    return suit is TRUMPS, strength - known.held[suit].index(card), strength


def _nil_may_be_caught(choice: Choice) -> bool:
    """Whether an opponent on nil is winning the trick, or has yet to get under the partner."""
    known = choice.known
    winner, next_seat = known.trick.winner, known.view.seat.left
    if winner in known.opponents:
        return known.is_on_nil(winner)
    return not choice.is_last and known.is_on_nil(next_seat) and can_attack_nil(known)


def _partner_needs_cover(choice: Choice) -> bool:
    partner = choice.known.view.partner
    return choice.known.trick.winner is partner or not choice.has_played(partner)


def _cover(choice: Choice) -> Card:
    known = choice.known
    if not choice.winners:
        return choice.cheapest()
    ruffing = known.suit(choice.winners[0]) is not known.trick.suit
    if ruffing or choice.has_played(known.view.partner):
        return known.lowest(choice.winners)
    return known.highest(choice.winners)


def _try_to_win(choice: Choice) -> Card:
    known = choice.known
    if not choice.winners or _partner_has_it(choice):
        return choice.cheapest()
    if choice.is_last or known.suit(choice.winners[0]) is not known.trick.suit:
        return known.lowest(choice.winners)

    led = known.suit(choice.winners[0])
    if known.can_ruff(known.view.seat.left, led):
        return known.lowest(choice.winners)
    if masters := [card for card in choice.winners if known.is_master(card)]:
        return known.lowest(masters)
    # Second hand low, third hand high.
    if choice.has_played(known.view.partner):
        return known.highest(choice.winners)
    return choice.cheapest()


def _partner_has_it(choice: Choice) -> bool:
    """Whether the partner's card is winning, and no card of ours would make that much safer."""
    known = choice.known
    trick, partner = known.trick, known.view.partner
    card = trick.winning_card
    if card is None or trick.winner is not partner or not known.counts_for_contract(partner):
        return False
    if choice.is_last or known.is_master(card):
        return True
    best = known.highest(choice.winners)
    if known.suit(best) is not known.suit(card):
        return False
    ruff_is_coming = known.can_ruff(known.view.seat.left, known.suit(card))
    return ruff_is_coming or known.unseen_above(best) == known.unseen_above(card)
