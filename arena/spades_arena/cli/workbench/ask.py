"""arena ask"""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any

import typer

from spades_arena.errors import UsageError

from .. import options
from ..output import indented, remark, say, say_columns, say_json
from .debug import OwnParams

if TYPE_CHECKING:
    from spades_arena.judge import MoveValue
    from spades_arena.workbench.debugger.answers import Answer
    from spades_engine import Hand


def ask(
    words: Annotated[
        list[str],
        typer.Argument(metavar="POSITION [BOT...]", help="A position's line, and bots to ask."),
    ],
    params: OwnParams = None,
    sandbox: options.Sandbox = None,
    build: options.Build = False,
    as_json: options.Json = False,
) -> None:
    """Draw a position, with each bot's move and the judge's value of every move.

    The clock is off, and breakpoint() works in a Python bot. For example:

    \b
    arena ask "seat=S dealer=E cards=AS,KS,7S,4S,AH,9H,3H,KD,8D,2D,QC,6C,5C" house/textbook
    """
    import os

    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # It is read when numpy is imported.
    from spades_arena.workbench.positions.values import values_at
    from spades_engine import SpadesError
    from spades_engine.positions import hand_at, read_fields

    line, bots = _line_and_bots(words)
    try:
        hand = hand_at(read_fields(line))
    except SpadesError as error:
        raise UsageError(str(error)) from None
    if params and not bots:
        raise UsageError("--param changes the first bot, so name one.")
    answers = _answers(hand, bots, params, sandbox, build, as_json)
    values = values_at(hand.view())
    if as_json:
        say_json(_as_json(hand, values, list(zip(bots, answers, strict=True))))
    else:
        _say(hand, values, list(zip(bots, answers, strict=True)))
    if any(answer.move is None for answer in answers):
        raise typer.Exit(1)


def _line_and_bots(words: list[str]) -> tuple[str, list[str]]:
    """A line that was not quoted comes as several words."""
    count = 1
    while count < len(words) and ("=" in words[count] or words[count - 1].endswith(",")):
        count += 1
    return " ".join(words[:count]), words[count:]


def _answers(
    hand: Hand,
    bots: list[str],
    params: list[str] | None,
    sandbox: bool | None,
    build: bool,
    as_json: bool,
) -> list[Answer]:
    import sys
    from functools import cache
    from pathlib import Path
    from tempfile import TemporaryDirectory

    from spades_arena.bots.house.catalogue import house_bot
    from spades_arena.bots.sources import UnpackedBots
    from spades_arena.errors import ArenaError
    from spades_arena.replays.faults import FaultKind
    from spades_arena.workbench.debugger.answers import Answer
    from spades_arena.workbench.debugger.breakpoints import Console
    from spades_arena.workbench.debugger.players import LaunchedPlayer
    from spades_arena.workbench.positions.asking import answers_to, house_opinion

    from ..client.terms import Terms

    terms, console = Terms(), Console(sys.stderr if as_json else sys.stdout)
    launcher = cache(lambda: options.launcher_for(sandbox, terms))

    def answer(name: str, changes: list[str] | None) -> Answer:
        program = options.teams_from(unpacked, {"bot": name}, changes)[0][hand.turn // 2]
        if len(hand.legal_cards) == 1:
            return Answer(hand.legal_cards[0], "It is forced, so the referee would not ask.")
        if house := house_bot(program.label):
            return house_opinion(house, hand)
        start = program, launcher(), Path(scratch), console, remark, None
        memory_mb = terms.limits.memory_mb
        try:
            return answers_to([hand], lambda _: LaunchedPlayer(*start), terms.clock, memory_mb)[0]
        except ArenaError as error:  # It never said hello, which is no reason to lose the others.
            return Answer(fault=FaultKind.CRASH, error=str(error))

    with (
        UnpackedBots(options.builder_for(build, terms)) as unpacked,
        TemporaryDirectory(prefix="arena-") as scratch,
    ):
        return [answer(name, None if place else params) for place, name in enumerate(bots)]


def _as_json(
    hand: Hand, values: list[MoveValue], answers: list[tuple[str, Answer]]
) -> dict[str, Any]:
    from spades_arena.workbench.analysis.records import name_of
    from spades_engine import format_position

    figures = ("cost", "error", "points", "chance")
    return {
        "position": format_position(hand.view()),
        "moves": [
            {"move": name_of(each.move), **{key: round(getattr(each, key), 5) for key in figures}}
            for each in values
        ],
        "answers": [
            {"bot": bot, "move": None if each.move is None else name_of(each.move)}
            | {"note": each.note, "fault": each.fault, "error": each.error}
            for bot, each in answers
        ],
    }


def _say(hand: Hand, values: list[MoveValue], answers: list[tuple[str, Answer]]) -> None:
    from spades_arena.text.printable import one_line
    from spades_arena.workbench.analysis.records import name_of
    from spades_arena.workbench.debugger.diagram import position_lines

    say("\n".join(position_lines(hand.view())) + "\n")
    rows = [
        (
            name_of(each.move),
            f"{each.chance or 0:.1%}",
            f"{each.cost:.1%} ± {each.error:.1%}" if each.cost or each.error else "best",
            f"{each.points:.0f}" if each.points >= 0.5 else "",
            ", ".join(bot for bot, answer in answers if answer.move is each.move),
        )
        for each in values
    ]
    headings = ["Move", ">Chance of winning", ">The judge's cost", ">Points lost"]
    say_columns([*headings, "Chosen by" * bool(answers)], rows)
    for bot, answer in answers:
        say(f"\n{one_line(bot)}: {answer.fault if answer.move is None else name_of(answer.move)}")
        for text in filter(None, (answer.note, answer.error)):
            say(indented(text))
