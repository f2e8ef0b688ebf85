"""arena debug"""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from spades_arena.errors import ArenaError, UsageError
from spades_arena.teams import Team

from .. import options
from ..output import remark, say_json

if TYPE_CHECKING:
    from collections.abc import Sequence
    from contextlib import ExitStack

    from spades_arena.replays.replay import Replay
    from spades_arena.sandbox.process import Launcher
    from spades_arena.sandbox.program import Program
    from spades_arena.workbench.debugger.debugger import Debugger
    from spades_arena.workbench.debugger.selection import Scope, Selection

OwnParams = Annotated[
    list[str] | None,
    typer.Option("--param", metavar="NAME=VALUE", help="Change a parameter of BOT's bot.toml."),
]


def debug(
    names: Annotated[
        list[str],
        typer.Argument(metavar="REPLAY... BOT", help="With --wait, BOT may be left out."),
    ],
    game: Annotated[int | None, typer.Option(min=1, help="Only this game.")] = None,
    hand: Annotated[int | None, typer.Option(min=1, help="Only this hand.")] = None,
    trick: Annotated[
        int | None, typer.Option(min=0, max=13, help="Only this trick; 0 is the bid.")
    ] = None,
    seat: Annotated[str | None, typer.Option(metavar="N|E|S|W", help="Only this seat.")] = None,
    team: Annotated[
        Team | None, typer.Option(help="Whose decisions. By default the team that BOT played for.")
    ] = None,
    fault: Annotated[
        bool, typer.Option("--fault", help="Go to the first forfeit, or to that of --game.")
    ] = False,
    lead_up: Annotated[
        bool | None,
        typer.Option(
            help="First send the game's earlier decisions, for a bot that remembers. "
            "On, except with --wait.",
            show_default=False,
        ),
    ] = None,
    wait: Annotated[
        bool, typer.Option("--wait", help="Print an address, and wait for a bot that you start.")
    ] = False,
    port: Annotated[int, typer.Option(min=0, max=65535, help="For --wait; 0 is any.")] = 0,
    params: OwnParams = None,
    logs: Annotated[bool, typer.Option("--logs", help="Show the bot's output live.")] = False,
    sandbox: options.Sandbox = None,
    build: options.Build = False,
    as_json: options.Json = False,
) -> None:
    """Ask a bot a replay's decisions again, with the clock off.

    With --game, --hand, --trick and --seat, or with --fault, it shows the position and both
    answers. Otherwise it lists the decisions that changed. breakpoint() works in a Python bot.
    A house bot gives its reasons, so house/champion serves as a second opinion.
    """
    from contextlib import ExitStack

    from spades_arena.bots.sources import UnpackedBots
    from spades_arena.replays.replay import Replay
    from spades_arena.workbench.debugger.opinions import with_reason
    from spades_arena.workbench.debugger.selection import Scope
    from spades_engine import Seat, UnreadableError

    from ..client.terms import Terms
    from .debug_report import reports_json, say_reports

    try:
        scope = Scope(game, hand, trick, None if seat is None else Seat.parse(seat))
    except UnreadableError as error:
        raise UsageError(str(error)) from None
    if fault and scope != Scope(game):
        raise UsageError("--fault finds the place itself. Drop --hand, --trick and --seat.")
    if port and not wait:
        raise UsageError("--port needs --wait.")
    if params and wait:
        raise UsageError("With --wait you start the bot, so set ARENA_PARAM_NAME for it yourself.")
    files, bot = _files_and_bot(names, wait)
    replays = [Replay(file) for file in files]

    terms, reports = Terms(), []
    with ExitStack() as stack:
        unpacked = stack.enter_context(UnpackedBots(options.builder_for(build, terms)))
        programs = options.teams_from(unpacked, {"bot": bot}, params)[0] if bot else ()
        selections = _selections(replays, programs, scope, team, fault)
        if wait:
            debugger = _waiting(port, terms.limits.memory_mb, bool(lead_up))
        else:
            launcher = options.launcher_for(sandbox, terms)
            debugger = _launching(stack, programs, launcher, lead_up is not False, logs, as_json)
        for selection in selections:
            reports.append(debugger.rerun(selection))
            if reports[-1].crash and not fault:
                break
    for report in reports:
        report.answers = [with_reason(each, programs) for each in report.answers]
    if as_json:
        say_json(reports_json(reports, programs))
    else:
        say_reports(reports, bot, programs)
    if reports[-1].crash and not fault:
        raise typer.Exit(1)


def _files_and_bot(names: list[str], wait: bool) -> tuple[list[str], str | None]:
    last = names[-1].lower()
    if len(names) > 1 and (last.endswith(".tar.gz") or not last.endswith((".json", ".gz"))):
        return names[:-1], names[-1]
    if not wait:
        raise UsageError("Name the replays and then a bot, as in: arena debug match.json mybot")
    return names, None


def _selections(
    replays: list[Replay], bots: Sequence[Program], scope: Scope, team: Team | None, fault: bool
) -> list[Selection]:
    from spades_arena.workbench.debugger.selection import (
        guess_team,
        select,
        select_fault,
        without_the_partner,
    )

    selections = []
    for replay in replays:
        guess = team or guess_team(replay, bots)
        if not fault:
            selections.append(without_the_partner(select(replay, scope, team, guess), bots))
        elif selection := select_fault(replay, scope.game, team, guess):
            selections.append(selection)
    if not selections:
        whose = f" by team {team}" if team else ""
        where = f"game {scope.game}" if scope.game else ", ".join(str(r.path) for r in replays)
        raise ArenaError(f"There is no fault{whose} in {where}. Drop --fault to list changes.")
    return selections


def _waiting(port: int, memory_mb: int, lead_up: bool) -> Debugger:
    from spades_arena.playing.streams.channel import Channel
    from spades_arena.workbench.debugger.debugger import Debugger
    from spades_arena.workbench.debugger.players import UntimedPlayer
    from spades_engine import Seat
    from spades_protocol.constants import ADDRESS_VARIABLE

    def start(selection: Selection, seat: Seat) -> UntimedPlayer:
        nonlocal port
        channel = Channel(None, port)
        port = int(str(channel.address).rpartition(":")[2])  # The same for the next seat.
        remark(f"Start your bot for {seat.name.title()} with {ADDRESS_VARIABLE}={channel.address}")
        return UntimedPlayer(channel)

    return Debugger(start, memory_mb, lead_up, can_restart=False)


def _launching(
    stack: ExitStack,
    programs: Sequence[Program],
    launcher: Launcher,
    lead_up: bool,
    logs: bool,
    as_json: bool,
) -> Debugger:
    import sys
    import tempfile
    from functools import partial
    from pathlib import Path

    from spades_arena.workbench.debugger.breakpoints import Console
    from spades_arena.workbench.debugger.debugger import Debugger
    from spades_arena.workbench.debugger.players import LaunchedPlayer
    from spades_engine import Seat

    from ..live_logs import LiveLogs

    scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="arena-")))
    live = stack.enter_context(LiveLogs())
    console = Console(sys.stderr if as_json else sys.stdout)

    def start(selection: Selection, seat: Seat) -> LaunchedPlayer:
        listener = partial(live.show, selection.team, seat) if logs else None
        return LaunchedPlayer(programs[seat // 2], launcher, scratch, console, remark, listener)

    return Debugger(start, launcher.limits.memory_mb, lead_up, can_restart=True)
