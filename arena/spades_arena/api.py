"""The Python API, which `spades_arena` itself exports. docs/python.md describes it."""

import pickle
import secrets
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path
from typing import TypeAlias

from spades_engine import Rules
from spades_protocol.params import Value

from .bots.sources import UnpackedBots, split_team
from .errors import ArchiveError, ArenaError, HostError, ReplayError, UsageError
from .output_files import check_writable
from .playing.matches.launchers import choose_launcher
from .playing.matches.match import play_match
from .playing.matches.params import Partners, with_params
from .playing.matches.result import MatchResult
from .playing.matches.setup import Contestant, Lineup
from .playing.referee.in_process import BotSource, InProcessBot, in_process
from .playing.referee.outcomes import GameOutcome
from .playing.referee.settings import RATED_TABLES, Clock, MatchSettings
from .replays.decisions import Decision, decisions
from .replays.faults import FaultKind
from .replays.game_record import GameRecord
from .replays.records import HandRecord, Header, TrickRecord
from .replays.replay import Replay
from .replays.verification import verify
from .sandbox.plain import PlainLauncher
from .sandbox.process import Launcher
from .sandbox.program import Limits
from .stats.sprt import Sprt, Verdict
from .stats.tallies import Tally
from .teams import TEAMS, Team
from .workbench.analysis.records import Analysis
from .workbench.analysis.replays import analyse
from .workbench.coach import Coach, Figures, Finding, Mistake
from .workbench.comparisons.comparison import (
    MAX_PAIRS,
    TABLES,
    Comparison,
    check_replay_path,
    run_comparison,
)
from .workbench.comparisons.plan import Method, Plan
from .workbench.comparisons.result import Standing

__all__ = [
    "Analysis",
    "ArchiveError",
    "ArenaError",
    "Clock",
    "Coach",
    "Comparison",
    "Decision",
    "FaultKind",
    "Figures",
    "Finding",
    "GameOutcome",
    "GameRecord",
    "HandRecord",
    "Header",
    "HostError",
    "MatchResult",
    "Method",
    "Mistake",
    "Replay",
    "ReplayError",
    "Sprt",
    "Standing",
    "Tally",
    "TrickRecord",
    "UsageError",
    "Verdict",
    "analyse",
    "compare",
    "decisions",
    "play",
    "self_play",
    "verify",
]

TeamSource: TypeAlias = BotSource | tuple[BotSource, BotSource]
Params: TypeAlias = Mapping[Team, Mapping[str, Value]]


def play(
    a: TeamSource,
    b: TeamSource,
    *,
    pairs: int = 10,
    params: Params | None = None,
    rules: Rules | str = "standard",
    seed: str | None = None,
    tables: int = RATED_TABLES,
    clock: Clock | None = None,
    cores: int = 1,
    sandbox: bool | None = None,
    out: str | PathLike[str] | None = None,
    on_game: Callable[[GameOutcome], None] | None = None,
) -> MatchResult:
    """Play a match as `arena play` does, and save its replay at `out`.

    A bot given as a path or as "house/NAME" is a process, in a sandbox where one works; `sandbox`
    insists or declines. A `Bot` class, or a function that makes a `Bot`, runs in this process.
    """
    settings, replay = _settings(pairs, rules, seed, tables, clock), _replay_path(out)
    with _seated((a, b), params, sandbox, cores) as ((team_a, team_b), launcher):
        lineup: Lineup = {"a": team_a, "b": team_b}
        return play_match(lineup, settings, launcher, out=replay, on_game=on_game, cores=cores)


def self_play(
    a: TeamSource,
    b: TeamSource | None = None,
    *,
    pairs: int = 10,
    fresh_deals: bool = False,
    rules: Rules | str = "standard",
    seed: str | None = None,
    tables: int = RATED_TABLES,
    cores: int = 1,
    out: str | PathLike[str] | None = None,
    on_game: Callable[[GameOutcome], None] | None = None,
) -> MatchResult:
    """The same games as `play`, with every bot in this process: no gRPC, sandbox or clock.

    A bot is a `Bot` class, a function that makes a `Bot`, or "house/NAME". `b` defaults to `a`.
    With `fresh_deals` no two games have the same cards, so none is a copy of another.
    """
    settings, replay = _settings(pairs, rules, seed, tables, None), _replay_path(out)
    settings = replace(settings, fresh_deals=fresh_deals)
    lineup: Lineup = {"a": _in_process_team(a), "b": _in_process_team(a if b is None else b)}
    _check_sendable(lineup, cores)
    return play_match(lineup, settings, PlainLauncher(), out=replay, on_game=on_game, cores=cores)


def compare(
    new: TeamSource,
    old: TeamSource,
    *,
    test: Sprt | None = None,
    against: Sequence[TeamSource] = (),
    method: Method | str = Method.HANDS,
    max_pairs: int = MAX_PAIRS,
    params: Params | None = None,
    rules: Rules | str = "standard",
    seed: str | None = None,
    tables: int = TABLES,
    clock: Clock | None = None,
    cores: int = 1,
    sandbox: bool | None = None,
    out: str | PathLike[str] | None = None,
) -> Comparison:
    """Play until the test stops, as `arena compare` does. Bots are given as for `play`."""
    if method not in tuple(Method):
        raise UsageError(f'method must be "hands" or "pairs", not {method!r}.')
    if not isinstance(against, list | tuple):
        raise UsageError("against is a list of teams, even for one.")
    settings = _settings(max_pairs, rules, seed, tables, clock)
    replay = None if out is None else Path(out)
    if replay is not None:
        check_replay_path(replay, folder=bool(against), option="out")
    with _seated((new, old, *against), params, sandbox, cores) as (teams, launcher):
        plan = Plan(teams[0], teams[1], teams[2:], Method(method))
        return run_comparison(plan, settings, launcher, test or Sprt(), cores=cores, out=replay)


def _settings(
    pairs: int, rules: Rules | str, seed: str | None, tables: int, clock: Clock | None
) -> MatchSettings:
    if not isinstance(seed, str | None):
        raise UsageError(f'A seed is text: write seed="{seed}".')
    return MatchSettings(
        pairs,
        rules if isinstance(rules, Rules) else Rules.named(str(rules)),
        secrets.token_hex(6) if seed is None else seed,
        tables,
        clock or Clock(),
    )


def _replay_path(out: str | PathLike[str] | None) -> Path | None:
    if out is None:
        return None
    check_writable(Path(out), "out")
    return Path(out)


def _partners(team: TeamSource) -> tuple[BotSource, BotSource]:
    if isinstance(team, str):
        return split_team(team)
    if not isinstance(team, tuple):
        return team, team
    if len(team) != 2:
        raise UsageError(f"A team is one bot or a tuple of two, not of {len(team)}.")
    return team


@contextmanager
def _seated(
    sources: Sequence[TeamSource], params: Params | None, sandbox: bool | None, cores: int
) -> Iterator[tuple[list[Partners], Launcher]]:
    """The first two teams are a and b."""
    changes = params or {}
    if not all(team in TEAMS and isinstance(own, Mapping) for team, own in changes.items()):
        raise UsageError('Give params by team, as in params={"a": {"depth": 3}}.')
    with UnpackedBots() as unpacked:

        def seat(team: TeamSource) -> tuple[Contestant, Contestant]:
            first, second = (
                unpacked.program(fspath(bot))
                if isinstance(bot, str | PathLike)
                else in_process(bot)
                for bot in _partners(team)
            )
            return first, second

        teams = [seat(team) for team in sources]
        teams[:2] = map(with_params, teams, (changes.get(team, {}) for team in TEAMS))
        _check_sendable(teams, cores)
        if all(isinstance(bot, InProcessBot) for team in teams for bot in team):
            sandbox = False
        yield teams, choose_launcher(sandbox, Limits(), warnings.warn)


def _in_process_team(team: TeamSource) -> tuple[InProcessBot, InProcessBot]:
    first, second = map(in_process, _partners(team))
    return first, second


def _check_sendable(teams: object, cores: int) -> None:
    try:
        if cores != 1:
            pickle.dumps(teams)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise UsageError(
            f"A bot cannot be sent to other cores ({error}). Define its class at the top level of "
            "a module, and use functools.partial in place of a lambda."
        ) from None
