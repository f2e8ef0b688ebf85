from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class SpadesBrokenBy(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SPADES_BROKEN_BY_UNSPECIFIED: _ClassVar[SpadesBrokenBy]
    SPADES_BROKEN_BY_ANY: _ClassVar[SpadesBrokenBy]
    SPADES_BROKEN_BY_RUFF: _ClassVar[SpadesBrokenBy]

class Revoke(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    REVOKE_UNSPECIFIED: _ClassVar[Revoke]
    REVOKE_FORFEIT: _ClassVar[Revoke]
    REVOKE_NO_SCORE: _ClassVar[Revoke]

class DecisionKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    DECISION_KIND_UNSPECIFIED: _ClassVar[DecisionKind]
    DECISION_KIND_BLIND_NIL: _ClassVar[DecisionKind]
    DECISION_KIND_BID: _ClassVar[DecisionKind]
    DECISION_KIND_CARD: _ClassVar[DecisionKind]

class EndReason(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    END_REASON_UNSPECIFIED: _ClassVar[EndReason]
    END_REASON_TARGET: _ClassVar[EndReason]
    END_REASON_LOSING_SCORE: _ClassVar[EndReason]
    END_REASON_MAX_HANDS: _ClassVar[EndReason]
    END_REASON_FORFEIT: _ClassVar[EndReason]

class Seat(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SEAT_NORTH: _ClassVar[Seat]
    SEAT_EAST: _ClassVar[Seat]
    SEAT_SOUTH: _ClassVar[Seat]
    SEAT_WEST: _ClassVar[Seat]

class Side(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SIDE_NS: _ClassVar[Side]
    SIDE_EW: _ClassVar[Side]

class Card(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    CARD_UNSPECIFIED: _ClassVar[Card]
    CARD_2C: _ClassVar[Card]
    CARD_3C: _ClassVar[Card]
    CARD_4C: _ClassVar[Card]
    CARD_5C: _ClassVar[Card]
    CARD_6C: _ClassVar[Card]
    CARD_7C: _ClassVar[Card]
    CARD_8C: _ClassVar[Card]
    CARD_9C: _ClassVar[Card]
    CARD_TC: _ClassVar[Card]
    CARD_JC: _ClassVar[Card]
    CARD_QC: _ClassVar[Card]
    CARD_KC: _ClassVar[Card]
    CARD_AC: _ClassVar[Card]
    CARD_2D: _ClassVar[Card]
    CARD_3D: _ClassVar[Card]
    CARD_4D: _ClassVar[Card]
    CARD_5D: _ClassVar[Card]
    CARD_6D: _ClassVar[Card]
    CARD_7D: _ClassVar[Card]
    CARD_8D: _ClassVar[Card]
    CARD_9D: _ClassVar[Card]
    CARD_TD: _ClassVar[Card]
    CARD_JD: _ClassVar[Card]
    CARD_QD: _ClassVar[Card]
    CARD_KD: _ClassVar[Card]
    CARD_AD: _ClassVar[Card]
    CARD_2H: _ClassVar[Card]
    CARD_3H: _ClassVar[Card]
    CARD_4H: _ClassVar[Card]
    CARD_5H: _ClassVar[Card]
    CARD_6H: _ClassVar[Card]
    CARD_7H: _ClassVar[Card]
    CARD_8H: _ClassVar[Card]
    CARD_9H: _ClassVar[Card]
    CARD_TH: _ClassVar[Card]
    CARD_JH: _ClassVar[Card]
    CARD_QH: _ClassVar[Card]
    CARD_KH: _ClassVar[Card]
    CARD_AH: _ClassVar[Card]
    CARD_2S: _ClassVar[Card]
    CARD_3S: _ClassVar[Card]
    CARD_4S: _ClassVar[Card]
    CARD_5S: _ClassVar[Card]
    CARD_6S: _ClassVar[Card]
    CARD_7S: _ClassVar[Card]
    CARD_8S: _ClassVar[Card]
    CARD_9S: _ClassVar[Card]
    CARD_TS: _ClassVar[Card]
    CARD_JS: _ClassVar[Card]
    CARD_QS: _ClassVar[Card]
    CARD_KS: _ClassVar[Card]
    CARD_AS: _ClassVar[Card]
SPADES_BROKEN_BY_UNSPECIFIED: SpadesBrokenBy
SPADES_BROKEN_BY_ANY: SpadesBrokenBy
SPADES_BROKEN_BY_RUFF: SpadesBrokenBy
REVOKE_UNSPECIFIED: Revoke
REVOKE_FORFEIT: Revoke
REVOKE_NO_SCORE: Revoke
DECISION_KIND_UNSPECIFIED: DecisionKind
DECISION_KIND_BLIND_NIL: DecisionKind
DECISION_KIND_BID: DecisionKind
DECISION_KIND_CARD: DecisionKind
END_REASON_UNSPECIFIED: EndReason
END_REASON_TARGET: EndReason
END_REASON_LOSING_SCORE: EndReason
END_REASON_MAX_HANDS: EndReason
END_REASON_FORFEIT: EndReason
SEAT_NORTH: Seat
SEAT_EAST: Seat
SEAT_SOUTH: Seat
SEAT_WEST: Seat
SIDE_NS: Side
SIDE_EW: Side
CARD_UNSPECIFIED: Card
CARD_2C: Card
CARD_3C: Card
CARD_4C: Card
CARD_5C: Card
CARD_6C: Card
CARD_7C: Card
CARD_8C: Card
CARD_9C: Card
CARD_TC: Card
CARD_JC: Card
CARD_QC: Card
CARD_KC: Card
CARD_AC: Card
CARD_2D: Card
CARD_3D: Card
CARD_4D: Card
CARD_5D: Card
CARD_6D: Card
CARD_7D: Card
CARD_8D: Card
CARD_9D: Card
CARD_TD: Card
CARD_JD: Card
CARD_QD: Card
CARD_KD: Card
CARD_AD: Card
CARD_2H: Card
CARD_3H: Card
CARD_4H: Card
CARD_5H: Card
CARD_6H: Card
CARD_7H: Card
CARD_8H: Card
CARD_9H: Card
CARD_TH: Card
CARD_JH: Card
CARD_QH: Card
CARD_KH: Card
CARD_AH: Card
CARD_2S: Card
CARD_3S: Card
CARD_4S: Card
CARD_5S: Card
CARD_6S: Card
CARD_7S: Card
CARD_8S: Card
CARD_9S: Card
CARD_TS: Card
CARD_JS: Card
CARD_QS: Card
CARD_KS: Card
CARD_AS: Card

class BotMessage(_message.Message):
    __slots__ = ("hello", "reply")
    HELLO_FIELD_NUMBER: _ClassVar[int]
    REPLY_FIELD_NUMBER: _ClassVar[int]
    hello: Hello
    reply: Reply
    def __init__(self, hello: _Optional[_Union[Hello, _Mapping]] = ..., reply: _Optional[_Union[Reply, _Mapping]] = ...) -> None: ...

class RefereeMessage(_message.Message):
    __slots__ = ("welcome", "request")
    WELCOME_FIELD_NUMBER: _ClassVar[int]
    REQUEST_FIELD_NUMBER: _ClassVar[int]
    welcome: Welcome
    request: Request
    def __init__(self, welcome: _Optional[_Union[Welcome, _Mapping]] = ..., request: _Optional[_Union[Request, _Mapping]] = ...) -> None: ...

class Hello(_message.Message):
    __slots__ = ("protocol_version", "report_hands", "report_games", "packed")
    PROTOCOL_VERSION_FIELD_NUMBER: _ClassVar[int]
    REPORT_HANDS_FIELD_NUMBER: _ClassVar[int]
    REPORT_GAMES_FIELD_NUMBER: _ClassVar[int]
    PACKED_FIELD_NUMBER: _ClassVar[int]
    protocol_version: int
    report_hands: bool
    report_games: bool
    packed: bool
    def __init__(self, protocol_version: _Optional[int] = ..., report_hands: _Optional[bool] = ..., report_games: _Optional[bool] = ..., packed: _Optional[bool] = ...) -> None: ...

class Welcome(_message.Message):
    __slots__ = ("protocol_version", "rules", "limits", "seat")
    PROTOCOL_VERSION_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    LIMITS_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    protocol_version: int
    rules: Rules
    limits: Limits
    seat: Seat
    def __init__(self, protocol_version: _Optional[int] = ..., rules: _Optional[_Union[Rules, _Mapping]] = ..., limits: _Optional[_Union[Limits, _Mapping]] = ..., seat: _Optional[_Union[Seat, str]] = ...) -> None: ...

class Rules(_message.Message):
    __slots__ = ("target", "losing_score", "nil", "blind_nil", "blind_nil_behind", "failed_nil_helps", "spades_broken_by", "revoke", "diamond_two_trump", "low_club_opening", "max_hands")
    TARGET_FIELD_NUMBER: _ClassVar[int]
    LOSING_SCORE_FIELD_NUMBER: _ClassVar[int]
    NIL_FIELD_NUMBER: _ClassVar[int]
    BLIND_NIL_FIELD_NUMBER: _ClassVar[int]
    BLIND_NIL_BEHIND_FIELD_NUMBER: _ClassVar[int]
    FAILED_NIL_HELPS_FIELD_NUMBER: _ClassVar[int]
    SPADES_BROKEN_BY_FIELD_NUMBER: _ClassVar[int]
    REVOKE_FIELD_NUMBER: _ClassVar[int]
    DIAMOND_TWO_TRUMP_FIELD_NUMBER: _ClassVar[int]
    LOW_CLUB_OPENING_FIELD_NUMBER: _ClassVar[int]
    MAX_HANDS_FIELD_NUMBER: _ClassVar[int]
    target: int
    losing_score: int
    nil: bool
    blind_nil: bool
    blind_nil_behind: int
    failed_nil_helps: bool
    spades_broken_by: SpadesBrokenBy
    revoke: Revoke
    diamond_two_trump: bool
    low_club_opening: bool
    max_hands: int
    def __init__(self, target: _Optional[int] = ..., losing_score: _Optional[int] = ..., nil: _Optional[bool] = ..., blind_nil: _Optional[bool] = ..., blind_nil_behind: _Optional[int] = ..., failed_nil_helps: _Optional[bool] = ..., spades_broken_by: _Optional[_Union[SpadesBrokenBy, str]] = ..., revoke: _Optional[_Union[Revoke, str]] = ..., diamond_two_trump: _Optional[bool] = ..., low_club_opening: _Optional[bool] = ..., max_hands: _Optional[int] = ...) -> None: ...

class Limits(_message.Message):
    __slots__ = ("decision_ms", "reserve_ms", "tables", "max_decisions", "max_note_bytes", "memory_mb")
    DECISION_MS_FIELD_NUMBER: _ClassVar[int]
    RESERVE_MS_FIELD_NUMBER: _ClassVar[int]
    TABLES_FIELD_NUMBER: _ClassVar[int]
    MAX_DECISIONS_FIELD_NUMBER: _ClassVar[int]
    MAX_NOTE_BYTES_FIELD_NUMBER: _ClassVar[int]
    MEMORY_MB_FIELD_NUMBER: _ClassVar[int]
    decision_ms: int
    reserve_ms: int
    tables: int
    max_decisions: int
    max_note_bytes: int
    memory_mb: int
    def __init__(self, decision_ms: _Optional[int] = ..., reserve_ms: _Optional[int] = ..., tables: _Optional[int] = ..., max_decisions: _Optional[int] = ..., max_note_bytes: _Optional[int] = ..., memory_mb: _Optional[int] = ...) -> None: ...

class Request(_message.Message):
    __slots__ = ("id", "decisions", "budget_ms", "reserve_ms", "finished_hands", "finished_games", "packed_decisions")
    ID_FIELD_NUMBER: _ClassVar[int]
    DECISIONS_FIELD_NUMBER: _ClassVar[int]
    BUDGET_MS_FIELD_NUMBER: _ClassVar[int]
    RESERVE_MS_FIELD_NUMBER: _ClassVar[int]
    FINISHED_HANDS_FIELD_NUMBER: _ClassVar[int]
    FINISHED_GAMES_FIELD_NUMBER: _ClassVar[int]
    PACKED_DECISIONS_FIELD_NUMBER: _ClassVar[int]
    id: int
    decisions: _containers.RepeatedCompositeFieldContainer[Decision]
    budget_ms: int
    reserve_ms: int
    finished_hands: _containers.RepeatedCompositeFieldContainer[FinishedHand]
    finished_games: _containers.RepeatedCompositeFieldContainer[FinishedGame]
    packed_decisions: bytes
    def __init__(self, id: _Optional[int] = ..., decisions: _Optional[_Iterable[_Union[Decision, _Mapping]]] = ..., budget_ms: _Optional[int] = ..., reserve_ms: _Optional[int] = ..., finished_hands: _Optional[_Iterable[_Union[FinishedHand, _Mapping]]] = ..., finished_games: _Optional[_Iterable[_Union[FinishedGame, _Mapping]]] = ..., packed_decisions: _Optional[bytes] = ...) -> None: ...

class Decision(_message.Message):
    __slots__ = ("kind", "game", "hand", "seat", "dealer", "cards", "legal_cards", "legal_bids", "bids", "blind_nils", "played", "leaders", "tricks_taken", "totals", "bags", "spades_broken", "seed")
    KIND_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    HAND_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    DEALER_FIELD_NUMBER: _ClassVar[int]
    CARDS_FIELD_NUMBER: _ClassVar[int]
    LEGAL_CARDS_FIELD_NUMBER: _ClassVar[int]
    LEGAL_BIDS_FIELD_NUMBER: _ClassVar[int]
    BIDS_FIELD_NUMBER: _ClassVar[int]
    BLIND_NILS_FIELD_NUMBER: _ClassVar[int]
    PLAYED_FIELD_NUMBER: _ClassVar[int]
    LEADERS_FIELD_NUMBER: _ClassVar[int]
    TRICKS_TAKEN_FIELD_NUMBER: _ClassVar[int]
    TOTALS_FIELD_NUMBER: _ClassVar[int]
    BAGS_FIELD_NUMBER: _ClassVar[int]
    SPADES_BROKEN_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    kind: DecisionKind
    game: int
    hand: int
    seat: Seat
    dealer: Seat
    cards: _containers.RepeatedScalarFieldContainer[Card]
    legal_cards: _containers.RepeatedScalarFieldContainer[Card]
    legal_bids: _containers.RepeatedScalarFieldContainer[int]
    bids: _containers.RepeatedScalarFieldContainer[int]
    blind_nils: _containers.RepeatedScalarFieldContainer[Seat]
    played: _containers.RepeatedScalarFieldContainer[Card]
    leaders: _containers.RepeatedScalarFieldContainer[Seat]
    tricks_taken: _containers.RepeatedScalarFieldContainer[int]
    totals: _containers.RepeatedScalarFieldContainer[int]
    bags: _containers.RepeatedScalarFieldContainer[int]
    spades_broken: bool
    seed: int
    def __init__(self, kind: _Optional[_Union[DecisionKind, str]] = ..., game: _Optional[int] = ..., hand: _Optional[int] = ..., seat: _Optional[_Union[Seat, str]] = ..., dealer: _Optional[_Union[Seat, str]] = ..., cards: _Optional[_Iterable[_Union[Card, str]]] = ..., legal_cards: _Optional[_Iterable[_Union[Card, str]]] = ..., legal_bids: _Optional[_Iterable[int]] = ..., bids: _Optional[_Iterable[int]] = ..., blind_nils: _Optional[_Iterable[_Union[Seat, str]]] = ..., played: _Optional[_Iterable[_Union[Card, str]]] = ..., leaders: _Optional[_Iterable[_Union[Seat, str]]] = ..., tricks_taken: _Optional[_Iterable[int]] = ..., totals: _Optional[_Iterable[int]] = ..., bags: _Optional[_Iterable[int]] = ..., spades_broken: _Optional[bool] = ..., seed: _Optional[int] = ...) -> None: ...

class Reply(_message.Message):
    __slots__ = ("request_id", "answers", "packed_moves")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    ANSWERS_FIELD_NUMBER: _ClassVar[int]
    PACKED_MOVES_FIELD_NUMBER: _ClassVar[int]
    request_id: int
    answers: _containers.RepeatedCompositeFieldContainer[Answer]
    packed_moves: bytes
    def __init__(self, request_id: _Optional[int] = ..., answers: _Optional[_Iterable[_Union[Answer, _Mapping]]] = ..., packed_moves: _Optional[bytes] = ...) -> None: ...

class Answer(_message.Message):
    __slots__ = ("blind_nil", "bid", "card", "error", "note")
    BLIND_NIL_FIELD_NUMBER: _ClassVar[int]
    BID_FIELD_NUMBER: _ClassVar[int]
    CARD_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    blind_nil: bool
    bid: int
    card: Card
    error: str
    note: str
    def __init__(self, blind_nil: _Optional[bool] = ..., bid: _Optional[int] = ..., card: _Optional[_Union[Card, str]] = ..., error: _Optional[str] = ..., note: _Optional[str] = ...) -> None: ...

class FinishedHand(_message.Message):
    __slots__ = ("game", "hand", "dealer", "bids", "blind_nils", "played", "leaders", "tricks_taken", "points", "totals", "bags")
    GAME_FIELD_NUMBER: _ClassVar[int]
    HAND_FIELD_NUMBER: _ClassVar[int]
    DEALER_FIELD_NUMBER: _ClassVar[int]
    BIDS_FIELD_NUMBER: _ClassVar[int]
    BLIND_NILS_FIELD_NUMBER: _ClassVar[int]
    PLAYED_FIELD_NUMBER: _ClassVar[int]
    LEADERS_FIELD_NUMBER: _ClassVar[int]
    TRICKS_TAKEN_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    TOTALS_FIELD_NUMBER: _ClassVar[int]
    BAGS_FIELD_NUMBER: _ClassVar[int]
    game: int
    hand: int
    dealer: Seat
    bids: _containers.RepeatedScalarFieldContainer[int]
    blind_nils: _containers.RepeatedScalarFieldContainer[Seat]
    played: _containers.RepeatedScalarFieldContainer[Card]
    leaders: _containers.RepeatedScalarFieldContainer[Seat]
    tricks_taken: _containers.RepeatedScalarFieldContainer[int]
    points: _containers.RepeatedScalarFieldContainer[int]
    totals: _containers.RepeatedScalarFieldContainer[int]
    bags: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, game: _Optional[int] = ..., hand: _Optional[int] = ..., dealer: _Optional[_Union[Seat, str]] = ..., bids: _Optional[_Iterable[int]] = ..., blind_nils: _Optional[_Iterable[_Union[Seat, str]]] = ..., played: _Optional[_Iterable[_Union[Card, str]]] = ..., leaders: _Optional[_Iterable[_Union[Seat, str]]] = ..., tricks_taken: _Optional[_Iterable[int]] = ..., points: _Optional[_Iterable[int]] = ..., totals: _Optional[_Iterable[int]] = ..., bags: _Optional[_Iterable[int]] = ...) -> None: ...

class FinishedGame(_message.Message):
    __slots__ = ("game", "winner", "reason", "totals")
    GAME_FIELD_NUMBER: _ClassVar[int]
    WINNER_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    TOTALS_FIELD_NUMBER: _ClassVar[int]
    game: int
    winner: Side
    reason: EndReason
    totals: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, game: _Optional[int] = ..., winner: _Optional[_Union[Side, str]] = ..., reason: _Optional[_Union[EndReason, str]] = ..., totals: _Optional[_Iterable[int]] = ...) -> None: ...
