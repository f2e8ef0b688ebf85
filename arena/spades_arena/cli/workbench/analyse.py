"""arena replay analyse"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Final, Literal

import typer

from spades_arena.errors import UsageError
from spades_arena.teams import Team

from ..options import Cores, Json, check_writable, cores_or_all
from ..output import command_line, progress_bar, remark, say

if TYPE_CHECKING:
    from spades_arena.replays.replay import Replay
    from spades_arena.workbench.analysis.causes import JudgedGame
    from spades_arena.workbench.analysis.replays import Games
    from spades_arena.workbench.analysis.study import Study

_CANDIDATES_A_BLUNDER: Final = 4


def analyse(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Replays to add up.")],
    quick: Annotated[
        bool, typer.Option("--quick", help="Value every decision at a glance, for many games.")
    ] = False,
    by: Annotated[
        Literal["kind", "situation", "note", "mistake"] | None,
        typer.Option(help="How to split the cost. By default by kind, or with --quick situation."),
    ] = None,
    cause: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Show and save only the decisions of this row."),
    ] = None,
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
    save: Annotated[
        Path | None,
        typer.Option(
            metavar="BOT|FILE", help="Add the surest blunders to a bot's positions.txt, or a suite."
        ),
    ] = None,
    top: Annotated[int, typer.Option(min=0, help="How many decisions to show, or to save.")] = 5,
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
    from spades_arena.workbench.analysis.replays import glanced, judge_name, save_analysed
    from spades_arena.workbench.analysis.study import Study

    from .analysis_json import JsonReport
    from .analysis_report import say_report, subjects_of

    if game is not None and first is not None:
        raise UsageError("--game and --first both choose the games. Drop one.")
    if out is not None:
        if len(files) > 1:
            raise UsageError(
                "--out saves one replay. Analyse the files one at a time to save each."
            )
        check_writable(out)
    suite = None if save is None else _suite_at(save)
    replays = [Replay(file) for file in dict.fromkeys(files)]
    subjects = subjects_of(replays, team)
    if suite and not any(subjects):
        raise UsageError("It is not clear whose blunders to save. Add --team a or --team b.")
    split = by or ("situation" if quick else "kind")
    study = Study(replays, subjects, split, cause, top * (_CANDIDATES_A_BLUNDER if suite else 1))
    games: Games = slice(first) if game is None else game
    with ExitStack() as stack:
        document = stack.enter_context(JsonReport(team)) if as_json else None
        if quick:
            streams = [_counted(glanced(replay, games), replay, games) for replay in replays]
        else:
            streams = _in_full(replays, games, seed, cores_or_all(cores))
        for replay, stream in zip(replays, streams, strict=True):
            listener = document.add if document else None
            analysed = (study.add(replay, each, listener) for each in stream)
            if out is not None:
                save_analysed(replay, analysed, out)
            for _ in analysed:
                pass
        for warning in study.check():
            remark(f"Warning: {warning}")
        saved = _save_blunders(study, suite, top) if suite else ""
        if document:
            document.say(study, judge_name(seed, quick), by_opponent)
            return remark(saved) if saved else None
    say_report(study, top, quick, by_opponent)
    if saved:
        say(f"\n{saved}")
    if out is not None:
        say(f"\nStep through it: {command_line('replay view', out)}")
    return None


def _suite_at(path: Path) -> Path:
    """It is read now, so that a damaged one is refused before the wait."""
    from spades_arena.workbench.positions.suites import own_suite, read_suite

    if not (path.exists() or path.suffix):
        raise UsageError(f"{path} does not exist. Give --save a bot's folder, or a .txt file.")
    suite = own_suite(str(path)) or path
    check_writable(suite, "--save")
    if suite.exists():
        read_suite(str(suite.absolute()))
    return suite


def _save_blunders(study: Study, suite: Path, count: int) -> str:
    from spades_arena.workbench.positions.blunders import suite_lines
    from spades_arena.workbench.positions.suites import add_to_suite

    lines = list(islice(suite_lines(each for _, each in study.costliest), count))
    if not lines:
        return "The judge is sure of no blunder here, so none was saved. Try more games."
    added = add_to_suite(suite, lines)
    return f"Added {added} of the {len(lines)} surest blunders to {suite}" + (
        "." if added == len(lines) else ", which had the others."
    )


def _counted(stream: Iterator[JudgedGame], replay: Replay, games: Games) -> Iterator[JudgedGame]:
    count = 2 * (replay.header.pairs or 1)
    total = min(games.stop or count, count) if isinstance(games, slice) else 1
    with progress_bar(total, "games") as advance:
        for each in stream:
            advance("")
            yield each


def _in_full(
    replays: list[Replay], games: Games, seed: str, cores: int
) -> list[Iterator[JudgedGame]]:
    from spades_arena.workbench.analysis.replays import judged

    with ExitStack() as stack:
        bars: list[Callable[[str], None]] = []

        def show(done: int, total: int) -> None:
            if done:
                bars[0]("")
            else:
                bars.append(stack.enter_context(progress_bar(total, "hands")))

        return judged(replays, games, seed, cores, show)
