"""The games of a validation. They are real ones, since a bot may remember what it bid."""

import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Final

from spades_arena.bots.house.players.textbook import Textbook
from spades_arena.replays.faults import FaultKind
from spades_arena.replays.seeds import STEPS as DECISIONS_A_HAND
from spades_arena.sandbox.process import Launcher
from spades_arena.sandbox.program import Program
from spades_arena.teams import Team
from spades_engine import Rules, Seat
from spades_protocol import wire
from spades_protocol.v1 import spades_pb2 as pb

from ..referee.in_process import InProcessPlayer
from ..referee.player import Player, ProcessFaultError
from ..referee.referee import Referee
from ..referee.settings import RATED_TABLES, Clock, MatchSettings
from ..referee.table import Table
from ..streams.clocked_player import ClockedPlayer
from .pace import Pace, TimedRequest
from .steps import STEPS, ValidationResult

_SEED: Final = "validation"  # Fixed, so that a bot which passes `arena check` passes on a server.
_FULL_LISTS: Final = 3
"""Requests with a rated match's tables: bids and cards. A whole hand would triple a validation."""


class _ForfeitError(Exception):
    pass


class _SeenEnoughError(Exception):
    pass


def validate(
    program: Program,
    launcher: Launcher,
    rules: Rules,
    clock: Clock,
    on_step: Callable[[str], None] = lambda step: None,
) -> ValidationResult:
    """`on_step` is told as each of `STEPS` begins."""
    with tempfile.TemporaryDirectory(prefix="arena-") as scratch:
        trial = _Trial(program, launcher, rules, clock, Path(scratch), on_step)
        return (
            trial.play("start", "a", {Seat.NORTH}, tables=1, hands=1)
            or trial.play("list", "a", {Seat.SOUTH}, tables=4, hands=1)
            # West is asked last, when every table's turn has come round to it.
            or trial.play("list", "b", {Seat.WEST}, tables=RATED_TABLES, hands=1, most=_FULL_LISTS)
            or trial.play("game", "b", {Seat.EAST, Seat.WEST}, tables=1, hands=4)
            or trial.passed()
        )


def longest_seconds(clock: Clock) -> float:
    """What a bot that uses all its time can take over the games of `validate`."""
    tables = (1, 4, RATED_TABLES, 1, 1)  # Of each process.
    decisions = (1 + 4 + 2 * 4) * DECISIONS_A_HAND + _FULL_LISTS * RATED_TABLES
    once = sum(clock.startup_ms + each * clock.reserve_ms for each in tables)
    return (once + decisions * clock.decision_ms) / 1000


class _Trial:
    def __init__(
        self,
        program: Program,
        launcher: Launcher,
        rules: Rules,
        clock: Clock,
        scratch: Path,
        on_step: Callable[[str], None],
    ) -> None:
        self._start_bot = partial(ClockedPlayer, program, launcher, clock, scratch)
        self._memory_mb = launcher.limits.memory_mb
        self._rules = rules
        self._clock = clock
        self._on_step = on_step
        self._reached = -1
        self.outputs: list[str] = []
        self.requests: list[TimedRequest] = []

    def passed(self) -> ValidationResult:
        pace = Pace.of(self.requests, self._clock)
        return ValidationResult(warnings=pace.warnings(), pace=pace)

    def reach(self, step: str) -> None:
        """Steps only advance: a later game's hello and bids belong to that game's step."""
        for passed in list(STEPS)[self._reached + 1 : list(STEPS).index(step) + 1]:
            self._reached += 1
            self._on_step(passed)

    def play(
        self,
        step: str,
        north_south: Team,
        seats: set[Seat],
        *,
        tables: int,
        hands: int,
        most: int | None = None,
    ) -> ValidationResult | None:
        """The bot is team a, in the given seats. None means that it made no fault.

        With `most`, play stops after that many requests, which are too few to judge its pace by.
        """

        def start_player(team: Team, seat: Seat) -> Player:
            if seat in seats:
                return _Watched(self._start_bot(), self, most)
            return InProcessPlayer(Textbook)

        def stop_at_a_fault(table: Table) -> None:
            if table.fault is not None:
                raise _ForfeitError

        self.reach(step)
        self.outputs.clear()
        rules = replace(self._rules, max_hands=min(hands, self._rules.max_hands))
        settings = MatchSettings(tables, rules, _SEED, tables, self._clock)
        referee = Referee(settings, start_player, stop_at_a_fault, self._memory_mb)
        try:
            with suppress(_SeenEnoughError):
                referee.play_half(range(1, tables + 1), north_south)
        except _ForfeitError:
            failed = list(STEPS)[self._reached]
            cause = referee.private["a"].encode()["errors"][0]["text"].rstrip()
            reason = f'Failed at the step "{failed}" ({STEPS[failed]}).\n{cause}'
            return ValidationResult(failed, reason, "".join(self.outputs))
        return None


class _Watched:
    """Passes everything on to a player, and tells the trial how far it has come."""

    def __init__(self, player: Player, trial: _Trial, most: int | None) -> None:
        self._player = player
        self._trial = trial
        self._most = most

    def greet(self, welcome: pb.Welcome) -> pb.Hello:
        try:
            return self._player.greet(welcome)
        except ProcessFaultError as fault:
            if fault.kind is not FaultKind.CRASH:
                self._trial.reach("hello")
            raise

    def ask(self, request: pb.Request) -> tuple[pb.Reply, float]:
        if self._most and request.id > self._most:
            raise _SeenEnoughError
        kinds = wire.kinds_in(request)
        self._trial.reach("cards" if pb.DECISION_KIND_CARD in kinds else "bids")
        reply, seconds = self._player.ask(request)
        if kinds and not self._most:
            bids = kinds.count(pb.DECISION_KIND_BID)
            self._trial.requests.append(TimedRequest(bids, len(kinds), seconds, request.id == 1))
        return reply, seconds

    def dismiss(self) -> None:
        self._player.dismiss()

    def close(self) -> str:
        self._trial.outputs.append(self._player.close())
        return self._trial.outputs[-1]
