"""A bot's side of the messages."""

from collections.abc import Callable, Iterable
from typing import Any, Final, Literal, TypeAlias

from spades_engine import BLIND_NIL, DECK, Bid, EndReason, Rules, Seat, Side

from .constants import PROTOCOL_VERSION
from .fields import Fields, bytes_field, number_field, signed
from .packed import DECISION_BYTES, PHASES, looked_up, unpacked_views
from .reports import FinishedGame, FinishedHand
from .v1 import spades_pb2_numbers as proto
from .view import View

Answer: TypeAlias = tuple[Literal["blind_nil", "bid", "card"], int] | tuple[Literal["error"], str]
"""The name of the field that is set, and its value."""

_READERS: Final[dict[str, Callable[[int], int]]] = {"bool": bool, "int32": int, "sint32": signed}
_BY_VALUE: Final = (DECK[0], *DECK)  # No card has the value 0.
_BID_OR_NONE: Final = (*map(Bid, range(14)), None)  # A bid not yet made is -1.
_SEATS: Final = tuple(Seat)
_REASONS: Final = {number: EndReason(word) for number, word in proto.EndReason.items()}


def hello(*, report_hands: bool) -> bytes:
    """Finished games are always wanted, since they say when an instance can go."""
    return (
        number_field(proto.Hello.protocol_version, PROTOCOL_VERSION)
        + number_field(proto.Hello.report_hands, report_hands)
        + number_field(proto.Hello.report_games, True)
        + number_field(proto.Hello.packed, True)
    )


class Welcome:
    def __init__(self, data: bytes) -> None:
        fields = Fields(data)
        self.rules = read_rules(Fields(fields.run(proto.Welcome.rules)))
        self.seat = _SEATS[fields.number(proto.Welcome.seat)]


class Request:
    def __init__(self, data: bytes, welcome: Welcome) -> None:
        fields, rules, seat = Fields(data), welcome.rules, welcome.seat
        self.id = fields.number(proto.Request.id)
        hands = fields.messages(proto.Request.finished_hands)
        games = fields.messages(proto.Request.finished_games)
        self.finished_hands = [read_finished_hand(each, seat) for each in hands]
        self.finished_games = [read_finished_game(each, seat) for each in games]
        decisions = fields.messages(proto.Request.decisions)
        packed = fields.run(proto.Request.packed_decisions)
        count = len(decisions) + len(packed) // DECISION_BYTES
        budget_ms = fields.number(proto.Request.budget_ms) // max(count, 1)
        clock = budget_ms, fields.number(proto.Request.reserve_ms)
        self.is_packed = bool(packed)
        if packed:
            self.views = unpacked_views(packed, rules, *clock)
        else:
            self.views = [read_decision(each, rules, *clock) for each in decisions]


def reply(request_id: int, answers: Iterable[tuple[Answer, str]], packed_moves: bytes) -> bytes:
    """Each answer comes with its note."""
    parts = [number_field(proto.Reply.request_id, request_id)]
    for (name, value), note in answers:
        field = getattr(proto.Answer, name)
        if isinstance(value, str):
            move = bytes_field(field, value.encode())
        else:
            move = number_field(field, value)
        if note:
            move += bytes_field(proto.Answer.note, note.encode())
        parts.append(bytes_field(proto.Reply.answers, move))
    if packed_moves:
        parts.append(bytes_field(proto.Reply.packed_moves, packed_moves))
    return b"".join(parts)


def read_rules(fields: Fields) -> Rules:
    options: dict[str, Any] = {}
    for name, (kind, is_optional) in proto.RULE_TYPES.items():
        value = fields.number(field := getattr(proto.Rules, name))
        if is_optional and field not in fields:
            options[name] = None
        elif isinstance(kind, str):
            options[name] = _READERS[kind](value)
        elif value in kind:
            options[name] = kind[value]
    return Rules(**options)


def _bids(made: Iterable[int], blind: tuple[int, ...]) -> tuple[Bid | None, ...]:
    return tuple(BLIND_NIL if seat in blind else _BID_OR_NONE[n] for seat, n in enumerate(made))


def read_decision(fields: Fields, rules: Rules, budget_ms: int, reserve_ms: int) -> View:
    at = proto.Decision
    return View(
        rules=rules,
        phase=PHASES[fields.number(at.kind)],
        game_number=fields.number(at.game),
        hand_number=fields.number(at.hand),
        seat=_SEATS[fields.number(at.seat)],
        dealer=_SEATS[fields.number(at.dealer)],
        cards=looked_up(_BY_VALUE, fields.run(at.cards)),
        legal_cards=looked_up(_BY_VALUE, fields.run(at.legal_cards)),
        legal_bids=tuple(map(Bid, fields.run(at.legal_bids))),
        bids=_bids(fields.signed_numbers(at.bids), fields.numbers(at.blind_nils)),
        played=looked_up(_BY_VALUE, fields.run(at.played)),
        leaders=looked_up(_SEATS, fields.run(at.leaders)),
        tricks_taken=fields.numbers(at.tricks_taken),
        totals=fields.signed_numbers(at.totals),
        bags=fields.numbers(at.bags),
        spades_broken=bool(fields.number(at.spades_broken)),
        seed=fields.number(at.seed),
        budget_ms=budget_ms,
        reserve_ms=reserve_ms,
    )


def read_finished_hand(fields: Fields, seat: Seat) -> FinishedHand:
    at = proto.FinishedHand
    bids = _bids(fields.signed_numbers(at.bids), fields.numbers(at.blind_nils))
    return FinishedHand(
        seat=seat,
        game_number=fields.number(at.game),
        hand_number=fields.number(at.hand),
        dealer=_SEATS[fields.number(at.dealer)],
        bids=tuple(bid for bid in bids if bid is not None),
        played=looked_up(_BY_VALUE, fields.run(at.played)),
        leaders=looked_up(_SEATS, fields.run(at.leaders)),
        tricks_taken=fields.numbers(at.tricks_taken),
        points=fields.signed_numbers(at.points),
        totals=fields.signed_numbers(at.totals),
        bags=fields.numbers(at.bags),
    )


def read_finished_game(fields: Fields, seat: Seat) -> FinishedGame:
    at = proto.FinishedGame
    return FinishedGame(
        seat=seat,
        game_number=fields.number(at.game),
        winner=Side(fields.number(at.winner)) if at.winner in fields else None,
        reason=_REASONS[fields.number(at.reason)],
        totals=fields.signed_numbers(at.totals),
    )
