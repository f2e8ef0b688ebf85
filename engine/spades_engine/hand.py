"""One deal, its bids and its thirteen tricks."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, TypeAlias

from .bids import BIDS, BLIND_NIL, Bid
from .cards import Card, Suit
from .deals import Deal
from .errors import IllegalMoveError, InvalidDealError
from .masks import CardMask, cards_in
from .refusals import illegal_card, out_of_phase
from .rules import Rules
from .scores import Score, score_side
from .seats import LEFT_OF, SEATS, Seat, Side
from .tricks import Trick, finished_tricks, trick_at
from .view import Phase, SeatView, guessed_deal

Choice: TypeAlias = bool | Bid | Card
"""A move in its exact form: whether to bid blind nil, a bid, or a card."""

_BIDS_WITHOUT_NIL: Final = BIDS[1:]
# Reading a member from its enum is slow before Python 3.12.
_BID: Final = Phase.BID
_BLIND_NIL: Final = Phase.BLIND_NIL


class Hand:
    """The whole position, hidden cards included. Moves change it in place; `copy` is cheap.

    `turn` is the seat to move and `phase` is what it has to decide. `totals` and `bags` are the
    sides' before this hand. `legal_cards` are sorted, and a revoke is never among them, even where
    the rules let it stand.
    """

    __slots__ = (
        "_best", "_bids", "_follow", "_held", "_leaders", "_legal", "_opening", "_played", "_power",
        "_ranking", "_revoked", "_scores", "_seat", "_taken", "_trail", "_trumps", "_winner",
        "bags", "deal", "dealer", "is_over", "legal_cards", "number", "phase", "rules",
        "spades_broken", "totals", "turn",
    )  # fmt: skip

    def __init__(
        self,
        rules: Rules,
        deal: Deal,
        dealer: Seat,
        *,
        number: int = 1,
        totals: Sequence[int] = (0, 0),
        bags: Sequence[int] = (0, 0),
    ) -> None:
        self.rules = rules
        self.deal = deal
        self.dealer = dealer
        self.number = number
        self.totals = tuple(totals)
        self.bags = tuple(bags)
        self.turn = LEFT_OF[dealer]
        self.phase = self._bidding_phase(self.turn)
        self.spades_broken = self.is_over = False
        self._opening = rules.is_opening(1)  # Until the first trick ends.
        self._scores: tuple[Score, ...] = ()
        self._ranking = rules._ranking
        self._trumps = self._ranking.suit_masks[Suit.SPADES]
        self._held = list(deal._masks)
        self._bids: tuple[Bid | None, ...] = (None, None, None, None)
        self._played: list[Card] = []
        self._trail = bytearray()  # The same cards, by index.
        self._leaders = [self.turn]
        self._taken = [0, 0, 0, 0]
        self._revoked = [False, False]
        self._legal: CardMask = 0  # Empty unless a card is to be played.
        self.legal_cards: tuple[Card, ...] = ()
        # The trick under way. Its seats are plain integers, which index a list much faster.
        self._follow, self._power = self._ranking.opening
        self._seat = self._winner = self._best = 0

    @classmethod
    def from_view(cls, view: SeatView, holdings: Sequence[Sequence[Card]]) -> Hand:
        """The position that a seat sees, given a guess at what each seat, North first, holds now.

        Raises `InvalidDealError` if the guess has the wrong cards, or could not have led to the
        play so far.
        """
        hand = cls(
            view.rules,
            guessed_deal(view, holdings),
            view.dealer,
            number=view.hand_number,
            totals=view.totals,
            bags=view.bags,
        )
        while hand.phase is not Phase.PLAY and (bid := view.bids[hand.turn]) is not None:
            hand._record_bid(bid)
        if view.phase is Phase.BID:
            hand.phase = Phase.BID
        try:
            for card in view.played:
                hand.play(card)
        except IllegalMoveError as error:
            raise InvalidDealError(f"These holdings do not fit the play: {error}") from None
        return hand

    def copy(self) -> Hand:
        twin = object.__new__(Hand)
        twin.rules, twin._ranking, twin._trumps = self.rules, self._ranking, self._trumps
        twin.deal, twin.dealer, twin.number = self.deal, self.dealer, self.number
        twin.totals, twin.bags, twin._bids = self.totals, self.bags, self._bids
        twin.turn, twin.phase, twin.spades_broken = self.turn, self.phase, self.spades_broken
        twin._follow, twin._legal, twin._opening = self._follow, self._legal, self._opening
        twin.is_over, twin._scores, twin.legal_cards = self.is_over, self._scores, self.legal_cards
        twin._seat, twin._winner = self._seat, self._winner
        twin._power, twin._best = self._power, self._best
        twin._held, twin._played, twin._leaders = self._held[:], self._played[:], self._leaders[:]
        twin._taken, twin._revoked, twin._trail = self._taken[:], self._revoked[:], self._trail[:]
        return twin

    __copy__ = copy

    def rewound(self) -> Hand:
        """A new hand with the same deal and score, before its first move."""
        return Hand(
            self.rules,
            self.deal,
            self.dealer,
            number=self.number,
            totals=self.totals,
            bags=self.bags,
        )

    # What can be asked.

    @property
    def legal_moves(self) -> tuple[Choice, ...]:
        """Whatever the phase. There are none once the hand is over."""
        return (False, True) if self.phase is _BLIND_NIL else self.legal_cards or self.legal_bids

    @property
    def history(self) -> tuple[Choice, ...]:
        """Every move so far, in order. Making them in `rewound()` leads back to this position."""
        moves: list[Choice] = []
        for seat in (*SEATS[self.dealer + 1 :], *SEATS[: self.dealer + 1]):
            bid = self._bids[seat]
            has_answered = bid is not None or (seat is self.turn and self.phase is _BID)
            if has_answered and self._bidding_phase(seat) is _BLIND_NIL:
                moves.append(bid is BLIND_NIL)
            if bid is not None and bid is not BLIND_NIL:
                moves.append(bid)
        return (*moves, *self._played)

    @property
    def legal_bids(self) -> tuple[Bid, ...]:
        if self.phase is not _BID:
            return ()
        return BIDS if self.rules.nil else _BIDS_WITHOUT_NIL

    @property
    def bids(self) -> tuple[Bid | None, ...]:
        return self._bids

    @property
    def played(self) -> tuple[Card, ...]:
        return tuple(self._played)

    @property
    def trick_number(self) -> int:
        """From 1 to 13, and 0 during the bidding."""
        return len(self._leaders) if self._legal or self.is_over else 0

    @property
    def trick(self) -> Trick:
        """The trick under way, or the last one when the hand is over."""
        return trick_at(self.rules, self._played, self._leaders, len(self._leaders) - 1)

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The finished tricks."""
        return finished_tricks(self.rules, self._played, self._leaders)

    @property
    def tricks_taken(self) -> tuple[int, ...]:
        return tuple(self._taken)

    def cards_of(self, seat: Seat) -> tuple[Card, ...]:
        return cards_in(self._held[seat])

    def view(self, seat: Seat | None = None) -> SeatView:
        """What a seat knows; by default the seat to move."""
        seat = self.turn if seat is None else seat
        to_move = seat is self.turn
        still_blind = self._bids[seat] is None and (
            (self.phase if to_move else self._bidding_phase(seat)) is Phase.BLIND_NIL
        )
        return SeatView(
            self.rules,
            self.number,
            self.phase,
            seat,
            self.dealer,
            () if still_blind else cards_in(self._held[seat]),
            self.legal_cards if to_move else (),
            self.legal_bids if to_move and not self._legal else (),
            self._bids,
            tuple(self._played),
            tuple(self._leaders),
            tuple(self._taken),
            self.totals,
            self.bags,
            self.spades_broken,
        )

    def scores(self) -> tuple[Score, ...]:
        """Each side's score for the finished hand."""
        if not self.is_over:
            raise IllegalMoveError("A hand is scored only after its last trick.")
        self._scores = self._scores or (self._score(Side.NS), self._score(Side.EW))
        return self._scores

    def _score(self, side: Side) -> Score:
        return score_side(
            self.rules,
            self._bids[side::2],  # type: ignore[arg-type]
            self._taken[side::2],
            total=self.totals[side],
            bags=self.bags[side],
            revoked=self._revoked[side],
        )

    # The moves.

    def move(self, move: bool | int | str | Card) -> None:
        """Make any move that a bot may return: True or False to blind nil, a bid, or a card.

        A number or a text is read as a card during the play, and before it as a bid.
        """
        if isinstance(move, bool):
            self.choose_blind_nil(move)
        elif isinstance(move, Card) or (None not in self._bids and not isinstance(move, Bid)):
            self.play(Card(move))
        elif (bid := Bid(move) if isinstance(move, str) else move) is BLIND_NIL:
            self.choose_blind_nil(True)
        else:
            self.bid(bid)

    def choose_blind_nil(self, take: bool) -> None:
        """Take the offer of a blind nil, or decline it, see the cards and go on to `bid`."""
        self._require(Phase.BLIND_NIL, "chose whether to bid blind nil")
        if take:
            self._record_bid(BLIND_NIL)
        else:
            self.phase = Phase.BID

    def bid(self, bid: int) -> None:
        """Bid a number of tricks; 0 is nil."""
        if bid is BLIND_NIL or bid not in self.legal_bids:
            self._require(_BID, "bid")
            legal = "nil (0), or 1 to 13" if self.rules.nil else "1 to 13"
            named = "nil" if bid == 0 and bid is not BLIND_NIL else bid
            raise IllegalMoveError(f"{self.turn.name.title()} bid {named}. Legal: {legal}.")
        self._record_bid(bid if type(bid) is Bid else Bid(bid))

    def play(self, card: Card) -> None:
        bit, seat, played, holdings = card._bit, self._seat, self._played, self._held
        if not bit & self._legal:
            self._accept_revoke(card)
        holdings[seat] ^= bit
        place = len(played) & 3
        played.append(card)
        self._trail.append(card.index)

        if not place and not self._opening:
            self._follow, self._power = self._ranking.tricks[card.index]
        power = self._power[card.index]
        if not place or power > self._best:
            self._best, self._winner = power, seat
        if not self.spades_broken and bit & self._trumps and not self._opening:
            self.spades_broken = self.rules.spades_broken_by == "any" or not bit & self._follow

        if place == 3:
            self._opening = False
            seat = self._winner
            self._taken[seat] += 1
            if held := holdings[seat]:
                self._leaders.append(SEATS[seat])
            else:
                self.phase, self.is_over = Phase.OVER, True
            legal = self._leads(held)
        else:
            seat = seat + 1 if seat < 3 else 0
            held = holdings[seat]
            legal = self._opener(held) if self._opening else held & self._follow or held
        self._seat, self.turn = seat, SEATS[seat]
        self._legal, self.legal_cards = legal, cards_in(legal)

    def _opener(self, held: CardMask) -> CardMask:
        return self._ranking.opening_card(held)._bit

    def _bidding_phase(self, seat: Seat) -> Phase:
        """How a seat's turn to bid begins."""
        if self.rules.blind_nil:
            behind = self.totals[seat.side.opponents] - self.totals[seat.side]
            if not self.rules.blind_nil_behind or behind >= self.rules.blind_nil_behind:
                return Phase.BLIND_NIL
        return _BID

    def _record_bid(self, bid: Bid) -> None:
        seat, bids = self.turn, list(self._bids)
        bids[seat] = bid
        self._bids = tuple(bids)
        self.turn = LEFT_OF[seat]
        if seat is not self.dealer:
            self.phase = self._bidding_phase(self.turn)
            return
        self.phase, self._seat = Phase.PLAY, int(self.turn)
        held = self._held[self._seat]
        self._legal = self._opener(held) if self._opening else self._leads(held)
        self.legal_cards = cards_in(self._legal)

    def _leads(self, held: CardMask) -> CardMask:
        return held if self.spades_broken else held ^ (held & self._trumps) or held

    def _require(self, phase: Phase, attempt: str) -> None:
        if self.phase is not phase:
            raise out_of_phase(self.turn, self.phase, attempt)

    def _accept_revoke(self, card: Card) -> None:
        """Deal with a card that is not legal: raise, unless it is a revoke that may stand."""
        self._require(Phase.PLAY, f"played {card}")
        if refusal := illegal_card(self.view(), card):
            raise refusal
        self._revoked[self.turn.side] = True


def seen_by_mover(hand: Hand) -> tuple[Seat, bool, CardMask, CardMask, bytes, bytes, bytearray]:
    """The parts of `hand.view()` that change with each card, at a fraction of its cost.

    In order: `seat`, `spades_broken`, `cards`, `legal_cards`, `tricks_taken`, `leaders`, `played`.
    """
    held = 0 if hand.phase is _BLIND_NIL else hand._held[hand.turn]
    taken, leaders = bytes(hand._taken), bytes(hand._leaders)
    return hand.turn, hand.spades_broken, held, hand._legal, taken, leaders, hand._trail
