"""Sending a replay's decisions to a bot as a referee did: a process for each seat, in lists.

Whatever the bot now answers, each game goes on as it was recorded.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, fields
from itertools import chain, islice

from spades_arena.playing.referee.player import ProcessFaultError
from spades_arena.playing.referee.referee import welcome
from spades_arena.playing.referee.seated_player import SeatedPlayer
from spades_arena.playing.referee.settings import RATED_TABLES, Clock, MatchSettings
from spades_arena.replays.faults import FaultKind
from spades_arena.replays.records import Header
from spades_arena.sandbox.interrupts import interrupts_held
from spades_engine import Hand, Seat
from spades_engine.hand import Choice
from spades_protocol.constants import MAX_DECISIONS

from .answers import Answer, Question, Reasked
from .players import UntimedPlayer
from .scripts import Script, Scripts
from .selection import Selection


@dataclass
class Crash:
    """The process died or broke the protocol, which ends the asking."""

    kind: FaultKind
    text: str
    pending: Sequence[Question]
    culprit: Question | None = None
    """One of `pending` that does the same when it is asked alone."""


@dataclass
class DebugReport:
    selection: Selection
    settings: MatchSettings
    decisions: int = 0
    answers: list[Reasked] = field(default_factory=list)
    """At a fault or an exact place, all of them. Otherwise only those that changed."""
    crash: Crash | None = None

    @property
    def keeps_all(self) -> bool:
        return self.selection.only_faults or self.selection.scope.is_exact

    @property
    def changes(self) -> list[Reasked]:
        return [each for each in self.answers if each.changed]

    def add(self, reasked: Reasked) -> None:
        self.decisions += 1
        if self.keeps_all or reasked.changed:
            self.answers.append(reasked)


@dataclass(frozen=True)
class Debugger:
    start_player: Callable[[Selection, Seat], UntimedPlayer]
    memory_mb: int
    lead_up: bool
    can_restart: bool

    def rerun(self, selection: Selection) -> DebugReport:
        report = DebugReport(selection, settings_of(selection.replay.header))
        scripts = Scripts(selection, lead_up=self.lead_up)
        for seat in Seat:
            waiting = scripts.of(seat)
            if report.crash is None and (first := next(waiting, None)):
                self._rerun_seat(report, seat, chain([first], waiting))
        report.answers.sort(key=lambda each: each.order)
        return report

    def _rerun_seat(self, report: DebugReport, seat: Seat, scripts: Iterator[Script]) -> None:
        with self._started(report, seat) as (seated, player):
            for questions in request_lists(seated, scripts, report.settings.tables):
                player.stops_at_breakpoints = wanted = questions[0].wanted
                try:
                    reply, seconds = seated.ask(questions)
                except ProcessFaultError as fault:
                    crash = Crash(fault.kind, fault.with_output(player.close()), questions)
                    break
                for question, answer in zip(
                    questions, reply.answers if wanted else (), strict=False
                ):
                    timed = seconds if player.is_timed else None
                    report.add(Reasked(question, question.checked(answer), timed))
            else:
                player.dismiss()
                return
        report.crash = crash
        crash.culprit = self._find_culprit(report, seat, crash.pending)
        lost = crash.pending if report.keeps_all or not crash.culprit else [crash.culprit]
        for question in lost:
            if question.wanted:
                report.add(Reasked(question, Answer(fault=crash.kind, error=crash.text)))

    def _find_culprit(
        self, report: DebugReport, seat: Seat, pending: Sequence[Question]
    ) -> Question | None:
        if len(pending) == 1:
            return pending[0]
        if self.can_restart:
            with self._started(report, seat) as (seated, player):
                player.stops_at_breakpoints = False
                for question in pending:
                    try:
                        seated.ask([question])
                    except ProcessFaultError:
                        return question
        return None

    @contextmanager
    def _started(
        self, report: DebugReport, seat: Seat
    ) -> Iterator[tuple[SeatedPlayer, UntimedPlayer]]:
        def close() -> None:
            with interrupts_held():
                player.close()

        with ExitStack() as stack:
            with interrupts_held():
                player = self.start_player(report.selection, seat)
                stack.callback(close)
            yield SeatedPlayer(player, welcome(report.settings, seat, self.memory_mb)), player


def request_lists(
    seated: SeatedPlayer, scripts: Iterator[Script], tables: int
) -> Iterator[list[Question]]:
    """Each list is all lead-up or all wanted, so that breakpoints can stop only in the wanted."""
    playing: list[Script] = []
    while playing := playing + list(islice(scripts, tables - len(playing))):
        heads = [(each, head) for each in playing if isinstance(head := each.steps[0], Question)]
        asked = [(each, head) for each, head in heads if not head.wanted] or heads
        yield [head for _, head in asked]
        for script, _ in asked:
            script.steps.popleft()
            while script.steps and isinstance(hand := script.steps[0], Hand):
                seated.report_hand(hand, script.number)
                script.steps.popleft()
            if not script.steps and script.game.result is not None:
                seated.report_game(script.game, script.number)
        playing = [script for script in playing if script.steps]


def moves_given(
    seated: SeatedPlayer, scripts: Iterator[Script], tables: int
) -> Iterator[tuple[Question, Choice | None]]:
    """A move is None if the bot gave no legal one, or was lost before it."""
    is_lost = False
    for questions in request_lists(seated, scripts, tables):
        moves: list[Choice | None] = [None] * len(questions)
        if not is_lost:
            is_lost = True
            with suppress(ProcessFaultError):
                answers = zip(questions, seated.ask(questions)[0].answers, strict=True)
                moves, is_lost = [each.checked(answer).move for each, answer in answers], False
        yield from zip(questions, moves, strict=True)


def settings_of(header: Header) -> MatchSettings:
    tables = min(header.tables or RATED_TABLES, MAX_DECISIONS)
    known = {f.name: header.clock[f.name] for f in fields(Clock) if f.name in header.clock}
    return MatchSettings(tables, header.rules, header.seed, tables, Clock(**known))
