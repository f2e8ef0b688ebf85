"""What an attentive player has noticed, worked out afresh from the view for each card."""

from collections.abc import Iterable

from spades_engine import NIL, Card, Seat, SeatView, Side, Suit

from .suits import TRUMPS, order_of


class Knowledge:
    """`held` and `unseen` have a list for each `Suit`, weakest first."""

    def __init__(self, view: SeatView) -> None:
        self.view = view
        self.trick = view.trick
        order = order_of(view.rules)
        self._suits, self._strengths = order.suit, order.strength
        self.held = order.by_suit(view.cards)
        self.unseen = order.by_suit(view.unseen_cards)
        self.opponents = view.seat.left, view.seat.right
        self._needs = [0, 0]
        for seat, bid in enumerate(view.bids):
            counts = bid != 0 or view.rules.failed_nil_helps
            self._needs[seat & 1] += (bid or 0) - counts * view.tricks_taken[seat]

    # The cards.

    def suit(self, card: Card) -> Suit:
        return self._suits[card.index]

    def strength(self, card: Card) -> int:
        return self._strengths[card.index]

    def lowest(self, cards: Iterable[Card]) -> Card:
        """Every trump counts as higher than every other card."""
        return min(cards, key=self._height)

    def highest(self, cards: Iterable[Card]) -> Card:
        return max(cards, key=self._height)

    def _height(self, card: Card) -> tuple[bool, int]:
        return self._suits[card.index] is TRUMPS, self._strengths[card.index]

    def unseen_above(self, card: Card) -> int:
        """How many cards of its suit could still beat it."""
        strengths, above = self._strengths, 0
        for other in self.unseen[self._suits[card.index]]:
            above += strengths[other.index] > strengths[card.index]
        return above

    def unseen_below(self, card: Card) -> int:
        return len(self.unseen[self.suit(card)]) - self.unseen_above(card)

    def is_master(self, card: Card) -> bool:
        """Whether it is the best of its suit that any other seat could play."""
        rivals = self.unseen[self._suits[card.index]]
        return not rivals or self._strengths[rivals[-1].index] < self._strengths[card.index]

    # The other seats.

    def is_void(self, seat: Seat, suit: Suit) -> bool:
        """Whether another seat has failed to follow this suit, or none of it is left to hold."""
        view, played, suits = self.view, self.view.played, self._suits
        for first in range(0, len(played), 4):
            opening = not first and view.rules.is_opening(1)
            if (Suit.CLUBS if opening else suits[played[first].index]) is suit:
                theirs = first + (seat - view.leaders[first // 4]) % 4
                if theirs < len(played) and suits[played[theirs].index] is not suit:
                    return True
        return not self.unseen[suit]

    def can_ruff(self, seat: Seat, suit: Suit) -> bool:
        return suit is not TRUMPS and self.is_void(seat, suit) and not self.is_void(seat, TRUMPS)

    def is_on_nil(self, seat: Seat) -> bool:
        """Whether the seat bid nil and has not yet failed."""
        return self.view.bids[seat] == NIL and not self.view.tricks_taken[seat]

    # The contracts.

    @property
    def tricks_left(self) -> int:
        """The trick under way is one of them."""
        return len(self.view.cards)

    def counts_for_contract(self, seat: Seat) -> bool:
        return self.view.bids[seat] != NIL or self.view.rules.failed_nil_helps

    def needs(self, side: Side) -> int:
        """The tricks that a side still lacks; 0 or less once its contract is made."""
        return self._needs[side]

    def is_undecided(self, side: Side) -> bool:
        """Whether the side's contract is neither made nor set."""
        return 0 < self._needs[side] <= len(self.view.cards)
