"""One game in progress."""

from typing import Any, Final

from spades_arena.replays.encoder import encode_game
from spades_arena.replays.faults import Fault, FaultKind
from spades_arena.replays.private import TextSource
from spades_arena.replays.seeds import STEPS, SeededDeals, step_of
from spades_arena.teams import Team, game_number
from spades_engine import Deal, Game, Hand, IllegalMoveError, Phase, Rules, Seat
from spades_protocol import wire
from spades_protocol.constants import MAX_ERROR_BYTES, clip
from spades_protocol.packed import HandPacker
from spades_protocol.v1 import spades_pb2 as pb

_FIELDS: Final = {Phase.BLIND_NIL: "blind_nil", Phase.BID: "bid", Phase.PLAY: "card"}


class BadAnswerError(Exception):
    """It forfeits one game. The message is for the bot's owner alone."""

    def __init__(self, kind: FaultKind, message: str) -> None:
        super().__init__(message)
        self.kind = kind


def make_move(hand: Hand, answer: pb.Answer) -> None:
    """Raises `BadAnswerError`, and leaves the hand as it was."""
    try:
        if card := wire.CARDS.get(answer.card):
            hand.play(card)
        elif (given := answer.WhichOneof("move")) == "bid":
            hand.bid(answer.bid)
        elif given == "blind_nil":
            hand.choose_blind_nil(answer.blind_nil)
        elif given == "error":
            raise BadAnswerError(FaultKind.ERROR, clip(answer.error, MAX_ERROR_BYTES))
        else:
            problem = f"{answer.card}, which is no card" if given else "no move"
            raise IllegalMoveError(
                f"{hand.turn.name.title()} answered with {problem}. "
                f"This decision needs the answer's field {_FIELDS[hand.phase]}."
            )
    except IllegalMoveError as error:
        raise BadAnswerError(FaultKind.ILLEGAL_MOVE, str(error)) from None


class Table:
    def __init__(self, rules: Rules, deals: SeededDeals, pair: int, north_south: Team) -> None:
        self.pair = pair
        self.north_south = north_south
        self.number = game_number(pair, north_south)
        self.game = Game(rules, deals.first_dealer(pair))
        self.fault: Fault | None = None
        self.incident: int | None = None
        self.pending = False
        self.source = TextSource(self.number)
        self._deals = deals
        self._cpu_us: list[list[list[int | None]]] = []
        self.deal()

    def deal(self) -> None:
        self.hand = self._start_hand(self._deals.deal(self.pair, len(self.game.hands) + 1))
        self._seeds = self._deals.decision_seeds(self.pair, self.hand.number)
        self._packer = HandPacker(self.hand, self.number)
        self._cpu_us.append([[None] * STEPS for _ in range(4)])

    def _start_hand(self, deal: Deal) -> Hand:
        return self.game.start_hand(deal)

    # What the referee asks when a hand is over.

    def is_waiting(self) -> bool:
        return False

    def goes_on(self) -> bool:
        return self.game.result is None

    def scored_hand(self) -> Hand:
        """The one whose points and totals are reported for it."""
        return self.hand

    # A decision.

    def add_decision(self, request: pb.Request) -> None:
        hand = self.hand
        self._step = step_of(hand.phase, hand.trick_number)
        wire.add_decision(request, hand.view(), self.number, self._seeds.of(hand.turn, self._step))

    def packed_decision(self) -> bytes:
        hand = self.hand
        step = self._step = step_of(hand.phase, hand.trick_number)
        return self._packer.decision(self._seeds.of(hand.turn, step))

    def apply(self, answer: pb.Answer, cpu_us: int) -> None:
        """Make the move that answers the last decision, or raise `BadAnswerError`."""
        hand = self.hand
        self._cpu_us[-1][hand.turn][self._step] = cpu_us
        make_move(hand, answer)

    def apply_packed(self, move: int, cpu_us: int) -> None:
        hand, card = self.hand, wire.CARDS.get(move)
        if card is None:
            self.apply(wire.unpacked_move(move), cpu_us)
            return
        self._cpu_us[-1][hand.turn][self._step] = cpu_us
        try:
            hand.play(card)
        except IllegalMoveError as error:
            raise BadAnswerError(FaultKind.ILLEGAL_MOVE, str(error)) from None

    def forfeit(self, kind: FaultKind, seat: Seat, incident: int | None = None) -> None:
        self.fault = Fault(kind, seat, self.hand.number, self.hand.trick_number, self.hand.phase)
        self.incident = incident
        self.game.forfeit(seat.side)

    def text_entry(self, seat: Seat, text: str) -> dict[str, Any]:
        """A note or an error, placed where the game now stands."""
        return {
            "game": self.number,
            "hand": self.hand.number,
            "trick": self.hand.trick_number,
            "phase": self.hand.phase.value,
            "seat": str(seat),
            "text": text,
        }

    def encode(self) -> dict[str, Any]:
        extra: dict[str, object] = {} if self.incident is None else {"incident": self.incident}
        if self.pending:
            extra["pending"] = True
        extra["cpu_us"] = [dict(zip("NESW", hand, strict=True)) for hand in self._cpu_us]
        return encode_game(self.game, self.pair, self.north_south, self.fault, extra)
