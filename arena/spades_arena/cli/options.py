"""Options that several commands share, and what they come to."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spades_arena.errors import UsageError
from spades_arena.output_files import check_writable as check_writable

from .output import remark

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from spades_arena.bots.sources import Builder, UnpackedBots
    from spades_arena.replays.game_record import GameRecord
    from spades_arena.replays.replay import Replay
    from spades_arena.sandbox.process import Launcher
    from spades_arena.sandbox.program import Program

    from .client.connection import Connection
    from .client.terms import Terms

BotArgument = Annotated[
    str, typer.Argument(metavar="BOT", help="A folder, a zip, a tar.gz, a .py file or house/NAME.")
]
ReplayArgument = Annotated[Path, typer.Argument(metavar="FILE", help="A replay, gzipped or not.")]
Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
LadderTerms = Annotated[
    str | None,
    typer.Option("--ladder", metavar="SLUG", help="Use the rules and limits of a server's ladder."),
]
Ladder = Annotated[str | None, typer.Option("--ladder", metavar="SLUG", help="Which ladder.")]
Url = Annotated[
    str | None,
    typer.Option("--url", help="The server. By default ARENA_URL, or else the last login's."),
]
Sandbox = Annotated[
    bool | None,
    typer.Option(
        "--sandbox/--no-sandbox",
        help="Insist on the sandbox, or decline it. By default it is used where it works.",
        show_default=False,
    ),
]
Seed = Annotated[str | None, typer.Option(help="Any text. It decides the deals.")]
Tables = Annotated[int, typer.Option(help="How many games a process plays at once.")]
Cores = Annotated[int | None, typer.Option(help="By default all there are.")]
Source = Annotated[bool, typer.Option("--source", help="Send the source, for the server to build.")]
Params = Annotated[
    list[str] | None,
    typer.Option(
        "--param",
        metavar="NAME=VALUE",
        help="Change a parameter of the first bot's bot.toml. May be repeated. "
        "For the second bot, write b:NAME=VALUE.",
    ),
]
Build = Annotated[
    bool, typer.Option("--build", help="Approve the build command of a bot's folder, for good.")
]


def connect(url: str | None) -> Connection:
    from .client.connection import Connection
    from .client.credentials import find_credentials

    return Connection(find_credentials(url))


def terms_from(ladder: str | None, url: str | None) -> Terms:
    from .client.terms import Terms

    return Terms.of_ladder(connect(url), ladder) if ladder else Terms()


def cores_or_all(cores: int | None) -> int:
    from spades_arena.playing.matches.cores import usable_cores

    return usable_cores() if cores is None else cores


def launcher_for(sandbox: bool | None, terms: Terms) -> Launcher:
    from spades_arena.playing.matches.launchers import choose_launcher

    return choose_launcher(sandbox, terms.limits, remark)


def builder_for(build: bool, terms: Terms) -> Builder:
    from spades_arena.bots.sources import Builder

    def ask(folder: Path, command: str) -> bool:
        if build or not sys.stdin.isatty():
            return build
        remark(f"{folder} builds itself, outside any sandbox, with: {command}")
        return typer.confirm("Run this folder's build, now and whenever it changes?", err=True)

    return Builder(ask, remark, terms.archive_limits)


def teams_from(
    unpacked: UnpackedBots, sides: Mapping[str, str], params: Sequence[str] | None
) -> list[tuple[Program, Program]]:
    """The one or two teams of `sides`, which has each under the name that --param knows it by."""
    from spades_arena.playing.matches.params import read_param_flags, with_params
    from spades_arena.playing.matches.stray_variables import stray_variables

    changes = read_param_flags(params or (), list(sides)).values()
    teams = [unpacked.team(name) for name in sides.values()]
    for bot in dict.fromkeys(bot for team in teams for bot in team):
        for variable in stray_variables(bot):
            remark(
                f"Warning: {bot.label} reads the environment variable {variable}, which no sandbox "
                "or server passes on. Declare a parameter under [params] in bot.toml, and change "
                "it with --param."
            )
    return [with_params(team, own) for team, own in zip(teams, changes, strict=False)]


def chosen_game(replay: Replay, game: int | None, hand: int | None) -> GameRecord | None:
    """None without --game. Raises `UsageError` for a game or hand that the replay does not have."""
    if hand is not None and game is None:
        raise UsageError("--hand needs --game.")
    chosen = None if game is None else replay.game(game)
    if chosen and hand is not None and not 1 <= hand <= len(chosen.hands):
        raise UsageError(f"There is no hand {hand}: the game has hands 1 to {len(chosen.hands)}.")
    return chosen
