"""How `arena debug` reports what it found."""

from collections.abc import Sequence
from typing import Any

from spades_arena.errors import UsageError
from spades_arena.sandbox.program import Program
from spades_arena.teams import team_name
from spades_arena.text.printable import one_line
from spades_arena.workbench.debugger.answers import Answer, Question, Reasked
from spades_arena.workbench.debugger.authorship import Authorship
from spades_arena.workbench.debugger.debugger import DebugReport
from spades_arena.workbench.debugger.diagram import position_lines
from spades_arena.workbench.debugger.gains import Gains, gains_in
from spades_arena.workbench.debugger.scripts import forced_position
from spades_engine import Bid, Card, Hand, format_position

from ..output import command_line, indented, say, say_columns


def reports_json(reports: Sequence[DebugReport], programs: Sequence[Program]) -> dict[str, Any]:
    gains = gains_in(reports)

    def entries(report: DebugReport, answers: list[Reasked]) -> list[dict[str, Any]]:
        return [
            _source(report) | _reasked_json(each) | {"gain": gains and gains.each.get(id(each))}
            for each in answers
        ]

    def authorship(report: DebugReport) -> dict[str, Any]:
        author = Authorship.of(report.selection, programs)
        return _source(report) | {"recorded_by": author.bots, "same_files": author.same_files}

    changes = [entry for each in reports for entry in entries(each, each.changes)]
    summary = {
        "decisions": sum(each.decisions for each in reports),
        "changed": len(changes),
        "changes": changes,
        "gain": gains
        and {"better": gains.better, "worse": gains.worse, "total": gains.total}
        | dict(zip(("a_game", "low", "high"), gains.a_game, strict=True)),
        "crash": next(filter(None, map(_crash_json, reports)), None),
        "replays": list(map(authorship, reports)),
    }
    if reports[0].keeps_all:
        summary["answers"] = [entry for each in reports for entry in entries(each, each.answers)]
        summary["forced"] = any(list(map(_forced, reports)))
    return summary


def _source(report: DebugReport) -> dict[str, Any]:
    return {"replay": str(report.selection.replay.path), "team": report.selection.team}


def _place(question: Question) -> dict[str, object]:
    hand = question.position
    return {
        "game": question.game,
        "hand": hand.number,
        "trick": hand.trick_number,
        "seat": str(hand.turn),
    }


def _reasked_json(reasked: Reasked) -> dict[str, Any]:
    view = reasked.question.position.view()
    return _place(reasked.question) | {
        "phase": view.phase.value,
        "position": format_position(view),
        "cards": [str(card) for card in view.cards],
        "old": _answer_json(reasked.question.old),
        "new": _answer_json(reasked.new),
        "changed": reasked.changed,
    }


def _answer_json(answer: Answer) -> dict[str, Any]:
    move = answer.move
    is_text = isinstance(move, Card) or (isinstance(move, Bid) and move.is_nil)
    return {
        "move": str(move) if is_text else move,
        "note": answer.note,
        "fault": answer.fault,
        "error": answer.error,
        "omissions": answer.omissions,
    }


def _crash_json(report: DebugReport) -> dict[str, Any] | None:
    crash = report.crash
    if crash is None:
        return None
    return {
        "replay": str(report.selection.replay.path),
        "kind": crash.kind,
        "text": crash.text,
        "pending": [_place(question) for question in crash.pending],
        "culprit": crash.culprit and _place(crash.culprit),
    }


def _forced(report: DebugReport) -> Hand | None:
    """Why an exact place had nothing to ask. Raises `UsageError` if play never got there."""
    scope = report.selection.scope
    if report.decisions or report.crash or not scope.is_exact:
        return None
    if hand := forced_position(report.selection):
        return hand
    raise UsageError(
        f"Game {scope.game} was forfeited before {scope.seat} moved in hand {scope.hand}, "
        f"trick {scope.trick}. Use --fault to go to the forfeit."
    )


def say_reports(
    reports: Sequence[DebugReport], bot: str | None, programs: Sequence[Program]
) -> None:
    gains = gains_in(reports)
    for report in reports:
        selection, forced = report.selection, _forced(report)
        name = one_line(team_name(selection.replay.header.teams[selection.team]))
        say(f"{one_line(str(selection.replay.path))}: team {selection.team}, {name}")
        if forced:
            _say_position(selection.scope.game, forced)
            say(f"\n{forced.legal_cards[0]} was forced. The referee played it, and asked no bot.")
        elif selection.scope.is_exact or (selection.only_faults and len(report.answers) == 1):
            for each in report.answers:
                _say_in_full(each, report)
        else:
            _say_list(report, gains)
        _say_crash(report)
        if not forced:
            _say_authorship(report, bot, programs)
        say()

    changed = sum(len(each.changes) for each in reports)
    unfinished = (
        ", before the bot was lost" if reports[-1].crash and not reports[-1].keeps_all else ""
    )
    say(f"{changed} of {sum(each.decisions for each in reports)} decisions changed{unfinished}.")
    if gains:
        _say_gains(gains)
    elif changed and not reports[0].keeps_all:
        path = reports[0].selection.replay.path
        first_step = command_line("replay analyse --quick", path, out=path)
        say(f"To learn whether they are better, first run: {first_step}")
    if not reports[0].keeps_all and (
        first := next((each for each in reports if each.changes), None)
    ):
        paths = first.selection.replay.path, bot or "BOT"
        say(f"See the first: {command_line('debug', *paths, **_place(first.changes[0].question))}")


def _say_gains(gains: Gains) -> None:
    mean, _, high = gains.a_game
    margin = "" if high is None else f" ± {high - mean:.1%}"
    say(
        f"By the analysis, better: {gains.better}, worse: {gains.worse}. In all they "
        f"{'gain' if gains.total >= 0 else 'lose'} {abs(gains.total):.2f} wins, which is "
        f"{mean:+z.1%}{margin} a game."
    )


def _say_authorship(report: DebugReport, bot: str | None, programs: Sequence[Program]) -> None:
    author = Authorship.of(report.selection, programs)
    if bot is None:
        files = "Check that the bot you started is that version."
    elif author.same_files is None:
        files = f"The replay does not record whether {bot} has the same files."
    elif not author.same_files:
        files = f"{bot} has different files, so this compares two versions or two bots."
    else:
        files = f"{bot} has the same files."
        if report.changes:
            files += (
                "\nSo no edit made a change. Look for randomness that is not the decision's seed, "
                "for use of the clock, or for memory of other games."
            )
    say(f"\nThe recorded moves are by {one_line('+'.join(author.bots))}. {files}")


def _said(answer: Answer) -> str:
    if isinstance(answer.move, bool):
        return "blind nil" if answer.move else "look"
    return str(answer.fault or answer.move)


def _say_position(game: int | None, hand: Hand) -> None:
    say(f"\nGame {game}, hand {hand.number}, trick {hand.trick_number}, seat {hand.turn}\n")
    say("\n".join(f"  {line}".rstrip() for line in position_lines(hand.view())))


def _say_in_full(reasked: Reasked, report: DebugReport) -> None:
    _say_position(reasked.question.game, reasked.question.position)
    say()
    outcome = "changed" if reasked.changed else "the same"
    for line, answer in (
        (f"Old: {_said(reasked.question.old)}", reasked.question.old),
        (f"New: {_said(reasked.new)} ({outcome})", reasked.new),
    ):
        say(line)
        for text in filter(None, (answer.note, answer.error)):
            say(indented(text))
        _say_omissions(answer)
    _say_time(reasked, report, 1)


def _say_omissions(answer: Answer) -> None:
    for sentence in answer.omissions:
        say(indented(f"({sentence})"))


def _say_time(reasked: Reasked, report: DebugReport, count: int) -> None:
    if reasked.cpu_seconds is not None:
        clock, tables = report.settings.clock, report.settings.tables
        say(
            f"CPU: {1000 * reasked.cpu_seconds:.0f} ms. The clock grants "
            f"{count * clock.decision_ms} ms, and a reserve of up to {tables * clock.reserve_ms}."
        )


def _say_list(report: DebugReport, gains: Gains | None) -> None:
    answers = report.answers
    if not answers:
        return
    at_fault = report.selection.only_faults
    say(f"\nThese {len(answers)} decisions were pending:" if at_fault else "")
    rows = [
        (
            *_place(each.question).values(),
            _said(each.question.old),
            _said(each.new),
            *([f"{gains.each[id(each)]:+z.1%}" if id(each) in gains.each else ""] if gains else ()),
            _gist(each.new),
        )
        for each in answers
    ]
    gain = [">Gain"] if gains else []
    say_columns((">Game", ">Hand", ">Trick", "Seat", "Old", "New", *gain, "Note"), rows)
    if at_fault and not report.crash:
        old = answers[0].question.old
        if old.error or old.omissions:
            say(f"\nOld: {old.fault}\n{indented(old.error)}".rstrip())
            _say_omissions(old)
        _say_time(answers[0], report, len(answers))


def _gist(answer: Answer) -> str:
    """The line of a traceback that names the error, or the first of a note."""
    lines = answer.error.strip().splitlines()[-1:] or answer.note.strip().splitlines()[:1]
    return "".join(lines)[:70]


def _say_crash(report: DebugReport) -> None:
    crash = report.crash
    if crash is None or (report.keeps_all and len(crash.pending) == 1 and crash.pending[0].wanted):
        return  # It has been shown as that decision's answer.
    if crash.culprit:
        _say_position(crash.culprit.game, crash.culprit.position)
        say("\nThe bot is lost on this decision:")
    else:
        say(f"\nThe bot is lost on a list of {len(crash.pending)} decisions:")
    say(indented(crash.text))
    if not crash.pending[0].wanted:
        say("That was in the lead-up to what you asked for. --no-lead-up passes over it.")
