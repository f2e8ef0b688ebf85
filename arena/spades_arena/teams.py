"""Which team sits where. Game 2n-1 is pair n with team `a` as NS, and game 2n has it as EW."""

from typing import Final, Literal, TypeAlias

from spades_engine import Side

Team: TypeAlias = Literal["a", "b"]
TEAMS: Final[tuple[Team, Team]] = ("a", "b")


def game_number(pair: int, north_south: Team) -> int:
    return 2 * pair - (north_south == "a")


def other_team(team: Team) -> Team:
    return "b" if team == "a" else "a"


def team_at(side: Side, north_south: Team) -> Team:
    return north_south if side is Side.NS else other_team(north_south)


def team_name(bots: tuple[str, str]) -> str:
    """As it is written on the command line: one bot, or `A+B`."""
    return "+".join(dict.fromkeys(bots))
