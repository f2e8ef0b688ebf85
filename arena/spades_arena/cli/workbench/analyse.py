"""arena replay analyse"""

import os
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from spades_arena.errors import UsageError
from spades_arena.teams import Team

from ..options import Cores, Json, check_writable, cores_or_all
from ..output import command_line, progress_bar, say, say_json


def analyse(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Replays to add up.")],
    game: Annotated[int | None, typer.Option(help="Only this game, counted from 1.")] = None,
    first: Annotated[
        int | None, typer.Option(min=1, max=2**31, help="Only so many games of each replay.")
    ] = None,
    team: Annotated[
        Team | None, typer.Option(help="Whose decisions. By default your own, if that is clear.")
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save the replay with its analysis, for the viewer."),
    ] = None,
    top: Annotated[int, typer.Option(min=0, help="How many decisions to show.")] = 5,
    by_opponent: Annotated[
        bool, typer.Option("--by-opponent", help="Also give the figures for each opponent.")
    ] = False,
    seed: Annotated[str, typer.Option(help="Any text. It seeds the judge's rollouts.")] = "",
    cores: Cores = None,
    as_json: Json = False,
) -> None:
    """Price every bid and card: the costliest decisions, and what to work on."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # It is read when numpy is imported.
    from spades_arena.replays.replay import Replay
    from spades_arena.workbench.analysis.replays import analyse_all, save_analysed

    from .analysis_report import Report

    if game is not None and first is not None:
        raise UsageError("--game and --first both choose the games. Drop one.")
    if out is not None:
        if len(files) > 1:
            raise UsageError(
                "--out saves one replay. Analyse the files one at a time to save each."
            )
        check_writable(out)
    replays = [Replay(file) for file in dict.fromkeys(files)]
    with ExitStack() as stack:
        bars: list[Callable[[str], None]] = []

        def show(done: int, total: int) -> None:
            if done:
                bars[0]("")
            else:
                bars.append(stack.enter_context(progress_bar(total, "hands")))

        analyses = analyse_all(
            replays,
            slice(first) if game is None else game,
            seed,
            cores_or_all(cores),
            show,
        )
    if out is not None:
        save_analysed(replays[0], analyses[0], out)
    report = Report(replays, analyses, team)
    if as_json:
        say_json(report.as_json(by_opponent))
    else:
        report.say(top, by_opponent)
        if out is not None:
            say(f"\nStep through it: {command_line('replay view', out)}")
