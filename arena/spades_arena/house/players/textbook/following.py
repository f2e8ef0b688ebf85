"""The second, third and fourth cards of a trick."""

from spades_engine import Card, Seat

from .aims import Aim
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
        return _duck(choice)
    if aim is Aim.COVER_NIL and _partner_needs_cover(choice):
        return _cover(choice)
    winner = table.trick.winner
    if winner in table.opponents and table.is_on_nil(winner) and choice.losers:
        return _duck(choice)
    if aim is Aim.LOSE_TRICKS:
        return _duck(choice)
    if aim is Aim.COVER_NIL and not table.is_undecided(table.view.side):
        return choice.cheapest()  # The high cards are kept for covering.
    return _try_to_win(choice)


def _duck(choice: Choice) -> Card:
    """Shed the most dangerous card that loses, which also saves the low ones for later."""
    table = choice.table
    if choice.losers:
        return max(choice.losers, key=lambda card: _danger(table, card))
    # The last seat wins whatever it plays, so it may as well be rid of its highest.
    return table.highest(choice.winners) if choice.is_last else table.lowest(choice.winners)


def _danger(table: Table, card: Card) -> tuple[bool, int]:
    """A high card is safer with low ones beside it to play first."""
    suit = table.suit(card)
    return suit is TRUMPS, table.strength(card) - table.held[suit].index(card)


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
    same_suit = table.suit(best) is table.suit(card)
    return same_suit and table.unseen_above(best) == table.unseen_above(card)
