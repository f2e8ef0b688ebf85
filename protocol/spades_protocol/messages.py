"""A bot's side of the messages. The numbers are those of the fields in spades.proto."""

from collections.abc import Iterable
from typing import Any, Final, Literal, TypeAlias

from spades_engine import BLIND_NIL, DECK, Bid, EndReason, Rules, Seat, Side

from .constants import PROTOCOL_VERSION
from .fields import Fields, bytes_field, number_field, signed
from .packed import DECISION_BYTES, PHASES, looked_up, unpacked_views
from .reports import FinishedGame, FinishedHand
from .view import View

Answer: TypeAlias = tuple[Literal["blind_nil", "bid", "card"], int] | tuple[Literal["error"], str]
"""The name of the field that is set, and its value."""

_ANSWER_FIELDS: Final = {"blind_nil": 1, "bid": 2, "card": 3, "error": 4}
_BY_VALUE: Final = (DECK[0], *DECK)  # No card has the value 0.
_BID_OR_NONE: Final = (*map(Bid, range(14)), None)  # A bid not yet made is -1.
_SEATS: Final = tuple(Seat)
_REASONS: Final = dict(enumerate(EndReason, 1))


def hello(*, report_hands: bool) -> bytes:
    """Finished games are always wanted, since they say when an instance can go."""
    values = PROTOCOL_VERSION, report_hands, True, True
    return b"".join(number_field(field, value) for field, value in enumerate(values, 1))


class Welcome:
    def __init__(self, data: bytes) -> None:
        fields = Fields(data)
        self.rules = read_rules(Fields(fields.run(2)))
        self.seat = _SEATS[fields.number(4)]


class Request:
    def __init__(self, data: bytes, welcome: Welcome) -> None:
        fields, rules, seat = Fields(data), welcome.rules, welcome.seat
        self.id = fields.number(1)
        self.finished_hands = [read_finished_hand(each, seat) for each in fields.messages(5)]
        self.finished_games = [read_finished_game(each, seat) for each in fields.messages(6)]
        decisions, packed = fields.messages(2), fields.run(7)
        count = len(decisions) + len(packed) // DECISION_BYTES
        clock = fields.number(3) // max(count, 1), fields.number(4)
        self.is_packed = bool(packed)
        if packed:
            self.views = unpacked_views(packed, rules, *clock)
        else:
            self.views = [read_decision(each, rules, *clock) for each in decisions]


def reply(request_id: int, answers: Iterable[tuple[Answer, str]], packed_moves: bytes) -> bytes:
    """Each answer comes with its note."""
    parts = [number_field(1, request_id)]
    for (name, value), note in answers:
        field = _ANSWER_FIELDS[name]
        if isinstance(value, str):
            move = bytes_field(field, value.encode())
        else:
            move = number_field(field, value)
        parts.append(bytes_field(2, move + bytes_field(5, note.encode()) if note else move))
    if packed_moves:
        parts.append(bytes_field(3, packed_moves))
    return b"".join(parts)


def read_rules(fields: Fields) -> Rules:
    number = fields.number
    words: dict[str, Any] = {
        "spades_broken_by": "ruff" if number(7) == 2 else "any",
        "revoke": "no-score" if number(8) == 2 else "forfeit",
    }
    return Rules(
        target=number(1),
        losing_score=signed(number(2)) if 2 in fields else None,
        nil=bool(number(3)),
        blind_nil=bool(number(4)),
        blind_nil_behind=number(5),
        failed_nil_helps=bool(number(6)),
        diamond_two_trump=bool(number(9)),
        low_club_opening=bool(number(10)),
        max_hands=number(11),
        **words,
    )


def _bids(made: Iterable[int], blind: tuple[int, ...]) -> tuple[Bid | None, ...]:
    return tuple(BLIND_NIL if seat in blind else _BID_OR_NONE[n] for seat, n in enumerate(made))


def read_decision(fields: Fields, rules: Rules, budget_ms: int, reserve_ms: int) -> View:
    return View(
        rules=rules,
        phase=PHASES[fields.number(1)],
        game_number=fields.number(2),
        hand_number=fields.number(3),
        seat=_SEATS[fields.number(4)],
        dealer=_SEATS[fields.number(5)],
        cards=looked_up(_BY_VALUE, fields.run(6)),
        legal_cards=looked_up(_BY_VALUE, fields.run(7)),
        legal_bids=tuple(map(Bid, fields.run(8))),
        bids=_bids(fields.signed_numbers(9), fields.numbers(10)),
        played=looked_up(_BY_VALUE, fields.run(11)),
        leaders=looked_up(_SEATS, fields.run(12)),
        tricks_taken=fields.numbers(13),
        totals=fields.signed_numbers(14),
        bags=fields.numbers(15),
        spades_broken=bool(fields.number(16)),
        seed=fields.number(17),
        budget_ms=budget_ms,
        reserve_ms=reserve_ms,
    )


def read_finished_hand(fields: Fields, seat: Seat) -> FinishedHand:
    bids = _bids(fields.signed_numbers(4), fields.numbers(5))
    return FinishedHand(
        seat=seat,
        game_number=fields.number(1),
        hand_number=fields.number(2),
        dealer=_SEATS[fields.number(3)],
        bids=tuple(bid for bid in bids if bid is not None),
        played=looked_up(_BY_VALUE, fields.run(6)),
        leaders=looked_up(_SEATS, fields.run(7)),
        tricks_taken=fields.numbers(8),
        points=fields.signed_numbers(9),
        totals=fields.signed_numbers(10),
        bags=fields.numbers(11),
    )


def read_finished_game(fields: Fields, seat: Seat) -> FinishedGame:
    return FinishedGame(
        seat=seat,
        game_number=fields.number(1),
        winner=Side(fields.number(2)) if 2 in fields else None,
        reason=_REASONS[fields.number(3)],
        totals=fields.signed_numbers(4),
    )
