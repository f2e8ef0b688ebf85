"""Conversion between the engine's types and the protocol's messages."""

from collections.abc import Sequence
from operator import itemgetter
from typing import Final, TypeVar

from spades_engine import (
    BLIND_NIL,
    DECK,
    Bid,
    EndReason,
    GameResult,
    Hand,
    Phase,
    Rules,
    Seat,
    SeatView,
    Side,
)

from .raw_messages import NOT_BID, blind_nils, packed_view, wrapped
from .reports import FinishedGame, FinishedHand
from .v1 import spades_pb2 as pb
from .view import View

_T = TypeVar("_T")

PROTOCOL_VERSION: Final = 1
ADDRESS_VARIABLE: Final = "ARENA_ADDRESS"
PLAY_METHOD: Final = b"/spades.v1.Referee/Play"
MAX_DECISIONS: Final = 256
MAX_NOTE_BYTES: Final = 1024
MAX_ERROR_BYTES: Final = 8192
MAX_REPLY_BYTES: Final = 4 * 1024 * 1024

PATIENT_CHANNEL: Final = (
    ("grpc.http2.bdp_probe", 0),
    ("grpc.http2.settings_timeout", 2**31 - 1),
    ("grpc.http2.ping_timeout_ms", 2**31 - 1),
)
"""Options for both ends. A bot may be frozen for minutes, which gRPC would take for a dead peer."""

CARDS: Final = {card.index + 1: card for card in DECK}
"""Each card by its value on the wire."""

_BY_VALUE: Final = (DECK[0], *DECK)  # No card has the value 0.
_BIDS: Final = tuple(map(Bid, range(14)))
_BID_OR_NONE: Final = (*_BIDS, None)  # `NOT_BID` counts from the end.
_SEATS: Final = tuple(Seat)
_KINDS: Final = {
    Phase.BLIND_NIL: pb.DECISION_KIND_BLIND_NIL,
    Phase.BID: pb.DECISION_KIND_BID,
    Phase.PLAY: pb.DECISION_KIND_CARD,
}
_CARD: Final = pb.DECISION_KIND_CARD
_PHASES: Final = {kind: phase for phase, kind in _KINDS.items()}
_REASONS: Final = {
    EndReason.TARGET: pb.END_REASON_TARGET,
    EndReason.LOSING_SCORE: pb.END_REASON_LOSING_SCORE,
    EndReason.MAX_HANDS: pb.END_REASON_MAX_HANDS,
    EndReason.FORFEIT: pb.END_REASON_FORFEIT,
}
_REASONS_BY_VALUE: Final = {value: reason for reason, value in _REASONS.items()}
_OPTION_ENUMS: Final[dict[str, dict[str, int]]] = {
    "spades_broken_by": {"any": pb.SPADES_BROKEN_BY_ANY, "ruff": pb.SPADES_BROKEN_BY_RUFF},
    "revoke": {"forfeit": pb.REVOKE_FORFEIT, "no-score": pb.REVOKE_NO_SCORE},
}


def clip(text: str, limit: int) -> str:
    """The start of a text, in at most `limit` bytes of valid UTF-8."""
    return text[:limit].encode(errors="replace")[:limit].decode(errors="ignore")


def encode_rules(rules: Rules) -> pb.Rules:
    values = rules.as_dict()
    for name, enum in _OPTION_ENUMS.items():
        values[name] = enum[values[name]]
    return pb.Rules(**values)


def decode_rules(message: pb.Rules) -> Rules:
    values = {name: getattr(message, name) for name in Rules().as_dict()}
    for name, enum in _OPTION_ENUMS.items():
        values[name] = next(word for word, value in enum.items() if value == values[name])
    if not message.HasField("losing_score"):
        values["losing_score"] = None
    return Rules(**values)


def _looked_up(table: Sequence[_T], values: Sequence[int]) -> tuple[_T, ...]:
    # A slice leaves the C container in one step; iterating it is several times slower.
    keys = values[:]
    if len(keys) > 1:
        return itemgetter(*keys)(table)  # type: ignore[no-any-return]
    return (table[keys[0]],) if keys else ()


def _decode_bids(message: pb.Decision | pb.FinishedHand) -> tuple[Bid | None, ...]:
    bids = _looked_up(_BID_OR_NONE, message.bids)
    if 0 in bids and (blind := message.blind_nils[:]):
        return tuple([BLIND_NIL if seat in blind else bid for seat, bid in enumerate(bids)])
    return bids


def add_decision(request: pb.Request, view: SeatView, game: int, seed: int) -> None:
    decision = request.decisions.add()
    decision.MergeFromString(packed_view(view, game))
    decision.kind = _CARD if view.legal_cards else _KINDS[view.phase]
    decision.seat = view.seat  # type: ignore[assignment]
    decision.spades_broken = view.spades_broken
    decision.seed = seed


def request_bytes(request: pb.Request) -> bytes:
    """As a `RefereeMessage`."""
    return wrapped(pb.RefereeMessage.REQUEST_FIELD_NUMBER, request.SerializeToString())


def reply_bytes(reply: pb.Reply) -> bytes:
    """As a `BotMessage`."""
    return wrapped(pb.BotMessage.REPLY_FIELD_NUMBER, reply.SerializeToString())


def decode_decision(message: pb.Decision, rules: Rules) -> View:
    kind = message.kind
    return View(
        rules,
        message.hand,
        _PHASES[kind],
        _SEATS[message.seat],
        _SEATS[message.dealer],
        _looked_up(_BY_VALUE, message.cards),
        _looked_up(_BY_VALUE, message.legal_cards),
        () if kind == _CARD else _looked_up(_BIDS, message.legal_bids),
        _decode_bids(message),
        _looked_up(_BY_VALUE, message.played),
        _looked_up(_SEATS, message.leaders),
        tuple(message.tricks_taken[:]),
        tuple(message.totals[:]),
        tuple(message.bags[:]),
        message.spades_broken,
        message.game,
        message.seed,
    )


def encode_finished_hand(hand: Hand, game: int) -> pb.FinishedHand:
    scores = hand.scores()
    return pb.FinishedHand(
        game=game,
        points=[score.points for score in scores],
        totals=[score.total for score in scores],
        bags=[score.bags for score in scores],
        hand=hand.number,
        dealer=hand.dealer,  # type: ignore[arg-type]
        bids=[NOT_BID if bid is None else bid for bid in hand.bids],
        blind_nils=blind_nils(hand.bids),  # type: ignore[arg-type]
        played=[card.index + 1 for card in hand.played],  # type: ignore[misc]
        leaders=hand.view().leaders,  # type: ignore[arg-type]
        tricks_taken=hand.tricks_taken,
    )


def decode_finished_hand(message: pb.FinishedHand, seat: Seat) -> FinishedHand:
    return FinishedHand(
        game_number=message.game,
        hand_number=message.hand,
        seat=seat,
        dealer=_SEATS[message.dealer],
        bids=tuple(bid for bid in _decode_bids(message) if bid is not None),
        played=_looked_up(_BY_VALUE, message.played),
        leaders=_looked_up(_SEATS, message.leaders),
        tricks_taken=tuple(message.tricks_taken),
        points=tuple(message.points),
        totals=tuple(message.totals),
        bags=tuple(message.bags),
    )


def encode_finished_game(result: GameResult, totals: Sequence[int], game: int) -> pb.FinishedGame:
    return pb.FinishedGame(
        game=game,
        winner=None if result.winner is None else (pb.SIDE_NS, pb.SIDE_EW)[result.winner],
        reason=_REASONS[result.reason],
        totals=totals,
    )


def decode_finished_game(message: pb.FinishedGame, seat: Seat) -> FinishedGame:
    return FinishedGame(
        game_number=message.game,
        seat=seat,
        winner=Side(message.winner) if message.HasField("winner") else None,
        reason=_REASONS_BY_VALUE[message.reason],
        totals=tuple(message.totals),
    )
