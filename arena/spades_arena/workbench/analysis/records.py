"""An analysis, as the JSON that it is printed and stored as."""

from collections.abc import Iterable
from functools import cache
from typing import Annotated, Final, Literal, NotRequired, TypeAlias, get_args

from pydantic import Field, TypeAdapter, ValidationError
from typing_extensions import TypedDict

from spades_arena.errors import ReplayError
from spades_arena.teams import Team
from spades_engine import Bid
from spades_engine.hand import Choice

Grade: TypeAlias = Literal["inaccuracy", "mistake", "blunder"]
Kind: TypeAlias = Literal["bid", "nil", "lead", "follow", "trump", "discard"]
Split: TypeAlias = Literal["kind", "situation", "note", "mistake"]
Event: TypeAlias = Literal["nils made", "nils set", "contracts set"]
MoveName: TypeAlias = int | str
"""A card as its text; a bid as its number, "nil" or "blind-nil"; "look" to decline that."""
Chance: TypeAlias = Annotated[float, Field(ge=0, le=1)]
Real: TypeAlias = Annotated[float, Field(allow_inf_nan=False)]

GRADES: Final[tuple[Grade, ...]] = get_args(Grade)
KINDS: Final[tuple[Kind, ...]] = get_args(Kind)
EVENTS: Final[tuple[Event, ...]] = get_args(Event)


class Alternative(TypedDict):
    move: MoveName
    cost: Chance
    error: Real


class Judgement(TypedDict):
    """All of it follows from the seat's view and the move."""

    move: MoveName
    best: MoveName
    cost: Chance
    error: Real
    points: Real
    grade: Grade | None
    kind: Kind
    mistake: str | None
    why: str
    guesses: int
    values: list[Alternative]


class JudgedDecision(Judgement):
    game: int
    hand: int
    trick: int
    seat: str
    phase: str
    team: Team
    position: NotRequired[str]
    situation: NotRequired[str]
    """Like `position`, it follows from the replay, and so is never stored."""


class LuckAndSkill(TypedDict):
    """For team a. `start`, `luck` and `skill` add up to the result, which ends `chances`."""

    game: int
    start: Chance
    chances: list[Chance]
    luck: Real
    skill: Real
    sources: dict[str, int]


class TeamFigures(TypedDict):
    games: int
    decisions: int
    cost_a_game: float
    by_kind: dict[Kind, float]
    points_a_hand: float
    grades: dict[Grade, int]


class Interval(TypedDict):
    """A chance of winning for each game, with its 95% interval. One pair is too few for that."""

    chance: float
    low: float | None
    high: float | None


class Row(Interval):
    name: str
    count: int


class Cause(Row):
    over_par: Interval | None
    """Only for a glance, by situation or by note."""
    stands_out: bool


class SourceGap(TypedDict):
    points: float
    low: float | None
    high: float | None


class Analysis(TypedDict):
    judge: str
    decisions: list[JudgedDecision]
    games: list[LuckAndSkill]
    figures: dict[Team, TeamFigures]
    gap: dict[str, SourceGap]


class AnalysedGame(TypedDict):
    """One game's part, which an analysed replay keeps beside the game's hands."""

    judge: str
    account: LuckAndSkill
    decisions: list[JudgedDecision]


def name_of(move: Choice) -> MoveName:
    if isinstance(move, bool):
        return "blind-nil" if move else "look"
    return int(move) if isinstance(move, Bid) and not move.is_nil else str(move)


def by_game(analysis: Analysis) -> dict[int, AnalysedGame]:
    games = {
        account["game"]: AnalysedGame(judge=analysis["judge"], account=account, decisions=[])
        for account in analysis["games"]
    }
    for decision in analysis["decisions"]:
        games[decision["game"]]["decisions"].append(decision)
    return games


def read_analysed_game(stored: object, game: int) -> AnalysedGame:
    try:
        return _adapter().validate_python(stored)
    except ValidationError as error:
        first = error.errors()[0]
        place: Iterable[object] = first["loc"] or ["it"]
        raise ReplayError(
            f"The analysis of game {game} is damaged ({'.'.join(map(str, place))[:80]}: "
            f"{first['msg']}). Analyse the replay again, with --out."
        ) from None


@cache
def _adapter() -> TypeAdapter[AnalysedGame]:
    return TypeAdapter(AnalysedGame)
