"""From the parts of a position to a hand, or to the reason that no game could reach it."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from .bids import Bid
from .cards import Card, Suit
from .clues import readings
from .errors import IllegalMoveError, InvalidDealError
from .hand import Hand
from .masks import CardMask, mask_of
from .refusals import why_illegal
from .rules import Rules
from .seats import SEATS, Seat
from .tricks import trick_at
from .view import Phase, SeatView, guessed_deal


class Setup(NamedTuple):
    """`cards` are those that the seat still holds. Without a `seat`, it is the one to move."""

    rules: Rules
    number: int
    totals: tuple[int, ...]
    bags: tuple[int, ...]
    seat: Seat | None
    dealer: Seat
    cards: tuple[Card, ...]
    bids: Mapping[Seat, Bid]
    played: tuple[Card, ...]

    def hand(self) -> Hand:
        self._check_score()
        outline = self._outline()
        self._check_cards(outline)
        deal = guessed_deal(outline, _fitting_holdings(outline))
        hand = Hand(
            self.rules, deal, self.dealer, number=self.number, totals=self.totals, bags=self.bags
        )
        for _ in self.bids:
            bid = self.bids[hand.turn]
            if bid.is_blind and hand.phase is not Phase.BLIND_NIL:
                raise IllegalMoveError(f"{_name(hand.turn)} bid blind nil, but is not offered it.")
            if hand.phase is Phase.BLIND_NIL and not bid.is_blind:
                hand.choose_blind_nil(False)
            hand.move(bid)
        for card in self.played:
            self._play(hand, card)
        if hand.phase is Phase.BLIND_NIL and self.cards:
            hand.choose_blind_nil(False)
        if hand.phase is not Phase.BLIND_NIL and not self.cards:
            raise InvalidDealError(f"Add cards=, with the cards that {_name(hand.turn)} holds.")
        return hand

    def _check_score(self) -> None:
        floor, (low, high) = self.rules.losing_score, sorted(self.totals)
        if low != high and (high >= self.rules.target or (floor is not None and low <= floor)):
            raise InvalidDealError(f"At a score of {high} to {low}, the game is already over.")

    def _outline(self) -> SeatView:
        """Enough of the view to say who played each card."""
        first, leaders = self.dealer.left, [self.dealer.left]
        for place in range(4 if self.played else len(self.bids)):
            if (bidder := SEATS[(first + place) % 4]) not in self.bids:
                raise IllegalMoveError(
                    f"{_name(bidder)} has no bid. {_name(self.dealer)} dealt, so "
                    f"{_name(first)} bids first, and all four bid before the play."
                )
        if len(self.played) >= 52:
            raise IllegalMoveError("The hand is over.")
        for index in range(len(self.played) // 4):
            winner = trick_at(self.rules, self.played, leaders, index).winner
            assert winner is not None
            leaders.append(winner)
        turn = SEATS[(leaders[-1] + len(self.bids) + len(self.played)) % 4]
        if self.seat not in (None, turn):
            raise IllegalMoveError(
                f"After these bids and cards it is {_name(turn)}'s turn, not "
                f"{_name(self.seat or Seat.NORTH)}'s. {_name(leaders[-1])} "
                f"{'leads this trick' if len(self.bids) == 4 else 'bids first'}."
            )
        return SeatView(
            *(self.rules, self.number, Phase.PLAY, turn, self.dealer, self.cards, (), (), ()),
            *(self.played, tuple(leaders), (), self.totals, self.bags, False),
        )

    def _check_cards(self, outline: SeatView) -> None:
        known = self.cards + self.played
        for card in known:
            if card in self.cards and card in self.played:
                raise InvalidDealError(f"{card} has been played, so take it out of cards=.")
            if known.count(card) > 1:
                raise InvalidDealError(f"{card} is there twice.")
        due = 13 - len(self.played) // 4
        if self.cards and len(self.cards) != due:
            raise InvalidDealError(
                f"{_name(outline.seat)} should hold {due} cards here, not {len(self.cards)}."
            )

    def _play(self, hand: Hand, card: Card) -> None:
        try:
            hand.play(card)
        except IllegalMoveError:
            # Of its legal cards, only one that the line shows is more than a guess.
            shown = [each for each in hand.legal_cards if each in self.cards + self.played]
            raise IllegalMoveError(
                f"In trick {hand.trick_number} {_name(hand.turn)} played {card}, but "
                f"{why_illegal(hand.view(), card)}{f', and it held {shown[0]}' if shown else ''}."
            ) from None


def _fitting_holdings(view: SeatView) -> list[list[Card]]:
    """Each unseen card goes to the first seat that leaves the others a place."""
    holdings: list[list[Card]] = [[*view.cards] if seat is view.seat else [] for seat in SEATS]
    spent = [seat for seat, _ in view.plays]
    room = [13 - spent.count(seat) - len(holdings[seat]) for seat in SEATS]
    left = mask_of(view.unseen_cards)
    barred = _fitting_reading(view, left, room)
    for card in view.unseen_cards:
        left ^= card._bit
        for seat in SEATS:
            after = [space - (seat is other) for other, space in zip(SEATS, room, strict=True)]
            if room[seat] and not barred[seat] & card._bit and not _homeless(left, barred, after):
                holdings[seat].append(card)
                room = after
                break
    return holdings


def _fitting_reading(view: SeatView, unseen: CardMask, room: Sequence[int]) -> list[CardMask]:
    homeless = 0
    try:
        for barred, _ in readings(view, SEATS if view.rules.revoke == "no-score" else ()):
            if not (homeless := _homeless(unseen, barred, room)):
                return barred
    except ValueError:
        pass
    masks = view.rules._ranking.suit_masks
    suits = " and ".join(suit.name.lower() for suit in Suit if homeless & masks[suit])
    raise InvalidDealError(
        f"No deal fits this play: the seats that may still hold {suits} have no room for all of "
        "those that are unseen. Check who failed to follow suit, or led a spade early."
    )


def _homeless(cards: CardMask, barred: Sequence[CardMask], room: Sequence[int]) -> CardMask:
    """Cards that only some seats may hold, and that are too many for them. By Hall's theorem."""
    seats = [seat for seat in SEATS if room[seat]]
    for count in range(len(seats), 0, -1):
        for without in combinations(seats, count):
            theirs = cards
            for seat in without:
                theirs &= barred[seat]
            if theirs.bit_count() > sum(room) - sum(room[seat] for seat in without):
                return theirs
    return 0


def _name(seat: Seat) -> str:
    return seat.name.title()
