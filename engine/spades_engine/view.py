"""What one seat knows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from .bids import Bid
from .cards import DECK, Card
from .deals import Deal, share_out
from .errors import InvalidDealError
from .masks import WHOLE_PACK, mask_of
from .rules import Rules
from .seats import SEATS, Seat, Side
from .tricks import Trick, finished_tricks, trick_at


class Phase(Enum):
    """What the seat to move has to decide."""

    BLIND_NIL = "blind-nil"
    BID = "bid"
    PLAY = "play"
    OVER = "over"


@dataclass(slots=True)
class SeatView:
    """A snapshot of a hand from one seat. No field can hold another seat's unplayed cards.

    `bids` and `tricks_taken` are indexed by `Seat`; `totals` and `bags`, as they stood before
    this hand, by `Side`. `played` has every card of this hand in the order of play, and `leaders`
    the leader of each trick, the current one included.
    """

    rules: Rules
    hand_number: int
    phase: Phase
    seat: Seat
    dealer: Seat
    cards: tuple[Card, ...]
    legal_cards: tuple[Card, ...]
    legal_bids: tuple[Bid, ...]
    bids: tuple[Bid | None, ...]
    played: tuple[Card, ...]
    leaders: tuple[Seat, ...]
    tricks_taken: tuple[int, ...]
    totals: tuple[int, ...]
    bags: tuple[int, ...]
    spades_broken: bool

    @property
    def partner(self) -> Seat:
        return self.seat.partner

    @property
    def side(self) -> Side:
        return self.seat.side

    @property
    def trick_number(self) -> int:
        """From 1 to 13, and 0 during the bidding."""
        return 0 if None in self.bids else len(self.leaders)

    @property
    def trick(self) -> Trick:
        """The trick under way. It has no cards during the bidding or before the lead."""
        return trick_at(self.rules, self.played, self.leaders, len(self.leaders) - 1)

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The finished tricks."""
        return finished_tricks(self.rules, self.played, self.leaders)

    @property
    def plays(self) -> list[tuple[Seat, Card]]:
        """Each card of `played`, with the seat that played it."""
        leaders = self.leaders
        return [(SEATS[leaders[n >> 2] + n & 3], card) for n, card in enumerate(self.played)]

    @property
    def unseen_cards(self) -> tuple[Card, ...]:
        """The cards that are neither played nor among `cards`."""
        # Not by `cards_in`, whose tables most bots can do without.
        unseen: list[Card | None] = list(DECK)
        for card in self.cards + self.played:
            unseen[card.index] = None
        return tuple(filter(None, unseen))

    def contract(self, side: Side) -> int:
        """The sum of the bids that a side has made so far."""
        return int(self.bids[side] or 0) + (self.bids[side + 2] or 0)

    def would_win(self, card: Card) -> bool:
        """Whether this card, played now, would be the best in the trick so far."""
        ranking, start = self.rules._ranking, 4 * len(self.leaders) - 4
        if not (trick := self.played[start:]):
            return True
        is_opening = not start and self.rules.low_club_opening
        if len(trick) == 4:
            return trick[ranking.best(trick, is_opening=is_opening)] is card
        _, power = ranking.opening if is_opening else ranking.tricks[trick[0].index]
        own = power[card.index]
        for other in trick:  # noqa: SIM110 - Most bots ask this of most cards, and `all` is slower.
            if power[other.index] >= own:
                return False
        return True


def guessed_deal(view: SeatView, holdings: Sequence[Sequence[Card]]) -> Deal:
    """From a guess at what each seat holds now, back to the deal."""
    spent: list[list[Card]] = [[], [], [], []]
    for seat, card in view.plays:
        spent[seat].append(card)
    share_out(holdings, [13 - len(cards) for cards in spent], WHOLE_PACK ^ mask_of(view.played))
    if not set(view.cards) <= set(holdings[view.seat]):
        raise InvalidDealError(f"{view.seat.name.title()} must keep the cards that it sees.")
    return Deal([*now, *gone] for now, gone in zip(holdings, spent, strict=True))
