"""arena test"""

# ruff: noqa: PT028 - The command is named for its function, which is no test of pytest's.

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Final, TypeAlias

import typer

from spades_arena.errors import UsageError

from .. import options
from ..output import command_line, indented, remark, say, say_columns, say_json
from .debug import OwnParams

if TYPE_CHECKING:
    from spades_arena.workbench.debugger.answers import Answer
    from spades_arena.workbench.positions.suites import Case

_Results: TypeAlias = "list[tuple[Case, Answer]]"
_RESERVE_MS: Final = 10_000


def test(
    bot: options.BotArgument,
    suites: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[SUITE...]",
            help="Files of positions, or `judge` for the arena's own. By default the "
            "positions.txt in the bot's folder, or else `judge`.",
            show_default=False,
        ),
    ] = None,
    themes: Annotated[
        list[str] | None,
        typer.Option("--theme", metavar="NAME", help="Only this theme. May be repeated."),
    ] = None,
    top: Annotated[int, typer.Option(min=0, help="How many failures to show.")] = 10,
    decision_ms: Annotated[int, typer.Option(metavar="MS", help="CPU time for a position.")] = 50,
    params: OwnParams = None,
    sandbox: options.Sandbox = None,
    build: options.Build = False,
    as_json: options.Json = False,
) -> None:
    """Check a bot's moves in suites of positions. The status is 1 if any is wrong."""
    cases = _cases(bot, suites, {theme.lower() for theme in themes or ()})
    answers = _answers(bot, cases, decision_ms, params, sandbox, build)
    results = list(zip(cases, answers, strict=True))
    if as_json:
        say_json(_as_json(results))
    else:
        _say(bot, results, top)
    if _passed(results) < len(results):
        raise typer.Exit(1)


def _cases(bot: str, suites: list[str] | None, themes: set[str]) -> list[Case]:
    from spades_arena.bots.sources import label_of, split_team
    from spades_arena.workbench.positions.suites import (
        JUDGES_NAME,
        OWN_SUITE,
        own_suite,
        read_suite,
    )

    label_of(split_team(bot)[0])  # A bot that is not there is the first thing to say.
    if not suites and (own := own_suite(bot)) and own.exists():
        suites = [str(own)]
    elif not suites:
        remark(f"{bot} has no {OWN_SUITE}, so this is the judge's suite.")
    names = dict.fromkeys(suites or [JUDGES_NAME])
    cases = [case for name in names for case in read_suite(name)]
    if not cases:
        raise UsageError(f"There is no position in {', '.join(names)}.")
    if unknown := themes - (known := {case.theme for case in cases}):
        raise UsageError(
            f"No position has the theme {min(unknown)!r}. "
            f"The themes are: {', '.join(sorted(known - {''})) or 'none'}."
        )
    return [case for case in cases if case.theme in themes or not themes]


def _answers(
    bot: str,
    cases: list[Case],
    decision_ms: int,
    params: list[str] | None,
    sandbox: bool | None,
    build: bool,
) -> list[Answer]:
    from tempfile import TemporaryDirectory

    from spades_arena.bots.house.catalogue import house_bot
    from spades_arena.bots.sources import UnpackedBots, split_team
    from spades_arena.playing.referee.settings import Clock
    from spades_arena.playing.streams.clocked_player import ClockedPlayer
    from spades_arena.workbench.positions.asking import answers_to, house_answers

    from ..client.terms import Terms

    hands, terms = [case.hand for case in cases], Terms()
    clock = Clock(decision_ms, _RESERVE_MS)
    if not params and split_team(bot)[0] == bot and (house := house_bot(bot)):
        return house_answers(house, hands)
    with (
        UnpackedBots(options.builder_for(build, terms)) as unpacked,
        TemporaryDirectory(prefix="arena-") as scratch,
    ):
        (team,) = options.teams_from(unpacked, {"bot": bot}, params)
        launcher = options.launcher_for(sandbox, terms)
        return answers_to(
            hands,
            lambda seat: ClockedPlayer(team[seat // 2], launcher, clock, Path(scratch)),
            clock,
            terms.limits.memory_mb,
        )


def _passed(results: _Results) -> int:
    return sum(case.passes(answer.move) for case, answer in results)


def _by_theme(results: _Results) -> dict[str, _Results]:
    themes: dict[str, _Results] = {}
    for result in results:
        themes.setdefault(result[0].theme, []).append(result)
    return themes


def _as_json(results: _Results) -> dict[str, Any]:
    from spades_arena.workbench.analysis.records import name_of
    from spades_engine import format_position

    def score(some: _Results) -> dict[str, int]:
        return {"positions": len(some), "passed": _passed(some)}

    return score(results) | {
        "themes": {theme: score(some) for theme, some in _by_theme(results).items()},
        "failures": [
            {
                "suite": case.source,
                "line": case.line,
                "position": format_position(case.hand.view()),
                "theme": case.theme,
                "best": list(map(name_of, case.best)),
                "avoid": list(map(name_of, case.avoid)),
                "move": None if answer.move is None else name_of(answer.move),
                "note": answer.note,
                "fault": answer.fault,
                "error": answer.error,
            }
            for case, answer in results
            if not case.passes(answer.move)
        ],
    }


def _say(bot: str, results: _Results, top: int) -> None:
    failures = [(case, answer) for case, answer in results if not case.passes(answer.move)]
    failures.sort(key=lambda each: each[1].fault is None)
    for case, answer in failures[:top]:
        _say_failure(bot, case, answer)
    if top and failures[top:]:
        say(f"{len(failures) - top} more failed. Show them with --top, or choose a --theme.\n")
    themes = _by_theme(results)
    if themes.keys() != {""}:
        rows = [
            (theme or "(none)", _passed(some), len(some), f"{_passed(some) / len(some):.0%}")
            for theme, some in themes.items()
        ]
        say_columns(["Theme", ">Passed", ">Of", ">Score"], rows)
        say()
    passed = len(results) - len(failures)
    say(f"Passed {passed} of {len(results)} positions ({passed / len(results):.0%}).")


def _say_failure(bot: str, case: Case, answer: Answer) -> None:
    from spades_arena.text.printable import one_line
    from spades_arena.workbench.positions.suites import JUDGES_NAME, spelled
    from spades_engine import format_position

    if answer.move is None:
        verdict = f"no move ({answer.fault or 'not asked'})"
    elif answer.move in case.avoid:
        verdict = f"it chose {spelled([answer.move])}, which is to be avoided"
    else:
        whose = "the judge's answer" if case.source == JUDGES_NAME else "the answer"
        verdict = f"it chose {spelled([answer.move])}, but {whose} is {spelled(case.best, ' or ')}"
    theme = f" ({case.theme})" if case.theme else ""
    say(one_line(f"{case.source}, line {case.line}{theme}: {verdict}."))
    for text in filter(None, (case.comment, answer.note and f"Note: {answer.note}", answer.error)):
        say(indented(text))
    say(f"    {command_line('ask', format_position(case.hand.view()), bot)}\n")
