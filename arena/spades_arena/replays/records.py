"""A replay's parts as typed objects. Keys that a later version adds are ignored."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, PlainValidator, StrictBool, StrictInt

from spades_arena.teams import Team, game_number, team_at
from spades_engine import DECK, Bid, Card, EndReason, Phase, Rules, Seat, Side
from spades_engine.scores import BAG_LIMIT

from .faults import FaultKind
from .seeds import SeededDeals, seed_of_deals
from .starts import ScoresFrom

_T = TypeVar("_T")


def _by_name(known: Mapping[Any, _T], what: str) -> Callable[[object], _T]:
    def read(value: object) -> _T:
        if type(value) not in (str, int) or value not in known:
            raise ValueError(f"{str(value)[:40]!r} is not {what}")
        return known[value]

    return read


def _read_rules(value: object) -> Rules:
    if not isinstance(value, dict):
        raise ValueError("this should be an object that lists the options")
    return Rules().with_options(value)


_BIDS = {value: Bid(value) for value in (*range(1, 14), "nil", "blind-nil")}

_Card = Annotated[Card, PlainValidator(_by_name({str(card): card for card in DECK}, "a card"))]
SeatField = Annotated[Seat, PlainValidator(_by_name({str(seat): seat for seat in Seat}, "a seat"))]
_Side = Annotated[Side, PlainValidator(_by_name({str(side): side for side in Side}, "NS or EW"))]
_Bid = Annotated[Bid, PlainValidator(_by_name(_BIDS, "a bid"))]
_Count = Annotated[StrictInt, Field(ge=1, le=2**31)]
_Total = Annotated[StrictInt, Field(ge=-(2**30), le=2**30)]
_Bags = Annotated[StrictInt, Field(ge=0, lt=BAG_LIMIT)]


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Teams(_Record):
    """For each team, its bot in N or E and then its bot in S or W."""

    a: tuple[str, str]
    b: tuple[str, str]

    def __getitem__(self, team: Team) -> tuple[str, str]:
        return self.a if team == "a" else self.b


class Header(_Record):
    seed: str
    rules: Annotated[Rules, PlainValidator(_read_rules)]
    teams: Teams
    hashes: Teams | None = None
    pairs: _Count | None = None
    tables: _Count | None = None
    clock: dict[str, int] = {}
    isolation: dict[str, bool | str] = {}
    arena_version: str = ""
    match_id: int | None = None
    scores_from: ScoresFrom | None = None
    fresh_deals: StrictBool = False
    """Whether the two games of a pair have different deals."""
    single_game: StrictBool = False
    """Whether there is one game and no second, as when a person played."""

    def deals_of(self, north_south: Team) -> SeededDeals:
        return SeededDeals(seed_of_deals(self.seed, north_south, fresh_deals=self.fresh_deals))


class TrickRecord(_Record):
    """`winner` is None in a trick that a forfeit cut short."""

    leader: SeatField
    cards: tuple[_Card, ...]
    winner: SeatField | None = None


class ScoreRecord(_Record):
    points: StrictInt
    total: StrictInt
    bags: StrictInt
    contract: StrictInt | None = None
    nil: StrictInt | None = None
    new_bags: StrictInt | None = None
    penalty: StrictInt | None = None
    revoked: StrictBool | None = None


class StartRecord(_Record):
    """Indexed by `Side`."""

    totals: tuple[_Total, _Total]
    bags: tuple[_Bags, _Bags]


class HandRecord(_Record):
    """`score` is None in a hand that a forfeit cut short."""

    dealer: SeatField
    deal: dict[SeatField, tuple[_Card, ...]]
    bids: dict[SeatField, _Bid]
    tricks: tuple[TrickRecord, ...]
    score: dict[_Side, ScoreRecord] | None = None
    start: StartRecord | None = None
    """The score before it, where that was taken from another table."""


class ResultRecord(_Record):
    winner: _Side | None
    reason: EndReason


class FaultRecord(_Record):
    kind: FaultKind
    seat: SeatField
    hand: _Count
    trick: StrictInt
    phase: Phase


class GameSummary(_Record):
    """A game without its hands, which are most of the work of reading it."""

    pair: _Count
    north_south: Team
    result: ResultRecord
    fault: FaultRecord | None = None
    incident: _Count | None = None
    """Games lost to one crash, timeout or protocol fault share this number."""
    pending: StrictBool = False
    """Whether the request that the incident left unanswered held a decision of this game."""

    @property
    def number(self) -> int:
        return game_number(self.pair, self.north_south)

    @property
    def winning_team(self) -> Team | None:
        return None if self.result.winner is None else self.team_at(self.result.winner)

    def team_at(self, side: Side | Seat) -> Team:
        if not isinstance(side, Side | Seat):
            raise TypeError(f"team_at takes a Side or a Seat, such as Seat.NORTH, not {side!r}.")
        return team_at(side.side if isinstance(side, Seat) else side, self.north_south)


class PositionedText(_Record):
    """A note, or the private side of a fault."""

    game: int
    hand: int
    trick: int
    phase: Phase
    seat: SeatField
    text: str


class Log(_Record):
    """The output of one process, which held one seat for some of the games."""

    seat: SeatField
    text: str


class SeatGaps(_Record):
    """What one seat lost. For each game up to `through`, each hand has a bit for each step."""

    seat: SeatField
    dropped: dict[str, int] = {}
    through: int = 0
    notes: dict[int, tuple[int, ...]] = {}
    errors: dict[int, tuple[int, ...]] = {}


class TeamText(_Record):
    notes: tuple[PositionedText, ...] = ()
    errors: tuple[PositionedText, ...] = ()
    logs: tuple[Log, ...] = ()
    dropped: dict[str, int] = {}
    """How many entries of each kind did not fit."""
    gaps: tuple[SeatGaps, ...] = ()


class Private(_Record):
    a: TeamText = TeamText()
    b: TeamText = TeamText()

    def __getitem__(self, team: Team) -> TeamText:
        return self.a if team == "a" else self.b
