"""Giving a team other values for the parameters that its bots declare."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Final, TypeAlias, TypeVar, cast

from spades_arena.errors import UsageError
from spades_arena.sandbox.program import Program
from spades_arena.teams import TEAMS, Team, team_name
from spades_protocol.params import Value, read_as, text_of

from .setup import Contestant

Partners: TypeAlias = tuple[Contestant, Contestant]
_Bot = TypeVar("_Bot", bound=Contestant)

_KINDS: Final = {
    bool: "true or false",
    int: "a whole number; for fractions, give its default a decimal point",
    float: "a number",
    str: "text",
}


def read_param_flags(flags: Iterable[str], sides: Sequence[str]) -> dict[Team, dict[str, Value]]:
    """Each is NAME=VALUE for the first side, or SIDE:NAME=VALUE. `a` and `b` are sides too."""
    teams: dict[str, Team] = {"": "a", "a": "a", "b": "b", **dict(zip(sides, TEAMS, strict=False))}
    changes: dict[Team, dict[str, Value]] = {team: {} for team in TEAMS}
    for flag in flags:
        key, equals, value = flag.partition("=")
        side, _, name = key.rpartition(":")
        team = teams.get(side.lower())
        if not (equals and name) or team is None or team not in TEAMS[: len(sides)]:
            other = f", or {sides[1]}:NAME=VALUE for the second bot" if sides[1:] else ""
            raise UsageError(f"--param {flag} cannot be read. Write NAME=VALUE{other}.")
        changes[team][name] = value
    return changes


def declared(team: Partners, name: str) -> tuple[str, Value]:
    """A parameter's own spelling and its value. Letter case does not matter."""
    known = {key: value for bot in team if isinstance(bot, Program) for key, value in bot.params}
    for key, value in known.items():
        if key.lower() == name.lower():
            return key, value
    advice = "Declare it under [params] in a bot.toml, in the bot's folder."
    raise UsageError(
        f"{team_name((team[0].label, team[1].label))} has no parameter {name!r}. "
        + (f"It has: {', '.join(known)}." if known else advice)
    )


def with_params(team: tuple[_Bot, _Bot], changes: Mapping[str, Value]) -> tuple[_Bot, _Bot]:
    """A change goes to each partner that declares it, and shows in that bot's label."""
    for name in changes:
        declared(team, name)
    wanted = {name.lower(): value for name, value in changes.items()}
    first, second = (_changed(bot, wanted) if isinstance(bot, Program) else bot for bot in team)
    return cast(_Bot, first), cast(_Bot, second)


def _changed(bot: Program, wanted: Mapping[str, Value]) -> Program:
    changes = {
        name: _like(default, name, text_of(wanted[name.lower()]))
        for name, default in bot.params
        if name.lower() in wanted
    }
    if not changes:
        return bot
    shown = ", ".join(f"{name}={text_of(value)}" for name, value in changes.items())
    params = tuple((dict(bot.params) | changes).items())
    return replace(bot, label=f"{bot.label}({shown})", params=params)


def _like(default: Value, name: str, text: str) -> Value:
    value = read_as(type(default), text)
    if value is None or "\0" in text or (isinstance(value, float) and not math.isfinite(value)):
        raise UsageError(f"{name} cannot be {text!r}. It is {_KINDS[type(default)]}.")
    return value
