"""The second, third and fourth cards of a trick."""

from spades_engine import Card, Seat

from .aims import Aim, can_attack_nil
from .suits import TRUMPS
from .table import Table


class Choice:
    """The legal cards, split by whether they would beat what is on the table."""

    def __init__(self, table: Table) -> None:
        view = table.view
        self.table = table
        self.winners: list[Card] = []
        self.losers: list[Card] = []
        for card in view.legal_cards:
            (self.winners if view.would_win(card) else self.losers).append(card)
        self.is_last = len(table.trick.cards) == 3

    def has_played(self, seat: Seat) -> bool:
        return self.table.trick.card_of(seat) is not None

    def cheapest(self) -> Card:
        """The card that will be missed least, and no winner while there is a loser."""
        table = self.table
        return min(
            self.losers or self.winners,
            key=lambda card: (
                table.suit(card) is TRUMPS,
                table.is_master(card),
                table.strength(card),
            ),
        )


def follow(table: Table, aim: Aim) -> Card:
    choice = Choice(table)
    if aim is Aim.MAKE_NIL:
        return max(choice.losers, key=lambda card: _danger(table, card), default=_duck(choice))
    if aim is Aim.COVER_NIL and _partner_needs_cover(choice):
        return _cover(choice)
    if aim is Aim.LOSE_TRICKS or _nil_may_be_caught(choice):
        return _duck(choice)
    if aim is Aim.COVER_NIL and not table.is_undecided(table.view.side):
        return choice.cheapest()  # The high cards are kept for covering.
    return _try_to_win(choice)


def _duck(choice: Choice) -> Card:
    """Shed the highest card that loses, which also saves the low ones for later."""
    table = choice.table
    if choice.losers:
        return table.highest(choice.losers)
    # The last seat wins whatever it plays, so it may as well be rid of its highest.
    return table.highest(choice.winners) if choice.is_last else table.lowest(choice.winners)


def _danger(table: Table, card: Card) -> tuple[bool, int, int]:
    """For a nil, a high card is safer with low ones beside it to play first."""
    suit, strength = table.suit(card), table.strength(card)
    return suit is TRUMPS, strength - table.held[suit].index(card), strength


def _nil_may_be_caught(choice: Choice) -> bool:
    """Whether an opponent on nil is winning the trick, or has yet to get under the partner."""
    table = choice.table
    winner, next_seat = table.trick.winner, table.view.seat.left
    if winner in table.opponents:
        return table.is_on_nil(winner)
    return not choice.is_last and table.is_on_nil(next_seat) and can_attack_nil(table)


def _partner_needs_cover(choice: Choice) -> bool:
    partner = choice.table.view.partner
    return choice.table.trick.winner is partner or not choice.has_played(partner)


def _cover(choice: Choice) -> Card:
    table = choice.table
    if not choice.winners:
        return choice.cheapest()
    ruffing = table.suit(choice.winners[0]) is not table.trick.suit
    if ruffing or choice.has_played(table.view.partner):
        return table.lowest(choice.winners)
    return table.highest(choice.winners)


def _try_to_win(choice: Choice) -> Card:
    table = choice.table
    if not choice.winners or _partner_has_it(choice):
        return choice.cheapest()
    if choice.is_last or table.suit(choice.winners[0]) is not table.trick.suit:
        return table.lowest(choice.winners)

    led = table.suit(choice.winners[0])
    if table.can_ruff(table.view.seat.left, led):
        return table.lowest(choice.winners)
    if masters := [card for card in choice.winners if table.is_master(card)]:
        return table.lowest(masters)
    # Second hand low, third hand high.
    if choice.has_played(table.view.partner):
        return table.highest(choice.winners)
    return choice.cheapest()


def _partner_has_it(choice: Choice) -> bool:
    """Whether the partner's card is winning, and no card of ours would make that much safer."""
    table = choice.table
    trick, partner = table.trick, table.view.partner
    card = trick.winning_card
    if card is None or trick.winner is not partner or not table.counts_for_contract(partner):
        return False
    if choice.is_last or table.is_master(card):
        return True
    best = table.highest(choice.winners)
    if table.suit(best) is not table.suit(card):
        return False
    ruff_is_coming = table.can_ruff(table.view.seat.left, table.suit(card))
    return ruff_is_coming or table.unseen_above(best) == table.unseen_above(card)
