"""A player that is a process at the other end of a stream, and on the clock."""

import math
from pathlib import Path

from spades_arena.replays.faults import FaultKind
from spades_arena.sandbox.probe import check_still_works
from spades_arena.sandbox.process import Launcher, OutputListener
from spades_arena.sandbox.program import Program
from spades_protocol.v1 import spades_pb2 as pb

from ..referee.player import ProcessFaultError
from ..referee.settings import Clock
from .last_line import stop_at_its_line
from .stopwatch import Stopwatch
from .stream_player import NO_HELLO, StreamPlayer, launch


class ClockedPlayer(StreamPlayer):
    def __init__(
        self,
        program: Program,
        launcher: Launcher,
        clock: Clock,
        scratch: Path,
        listener: OutputListener | None = None,
    ) -> None:
        channel, self._process = launch(program, launcher, scratch, listener)
        super().__init__(channel, self._process)
        self._program = program
        self._launcher = launcher
        self._request: pb.Request | None = None
        self._full_reserve_ms = 0
        self._allowance = clock.startup_ms / 1000
        self._stopwatch: Stopwatch | None = None
        self._cpu_charged = self._spent = 0.0

    def greet(self, welcome: pb.Welcome) -> pb.Hello:
        self._full_reserve_ms = welcome.limits.reserve_ms
        try:
            return super().greet(welcome)
        except ProcessFaultError as fault:
            if fault.kind is FaultKind.CRASH:
                check_still_works(self._launcher)
            raise

    def ask(self, request: pb.Request) -> tuple[pb.Reply, float]:
        """The time is what it idled, and all its CPU time since its last message."""
        self._allowance, self._stopwatch = (request.budget_ms + request.reserve_ms) / 1000, None
        self._request = request
        self._process.set_frozen(False)
        return self._exchange(request), self._spent

    def _receive(self, when: str) -> bytes:
        data = super()._receive(when)
        self._process.set_frozen(True)
        if not self._greeted:
            self._process.tree.look_afresh()  # Or its start-up could be charged to a request.
        cpu, idle = self._used()
        if cpu + idle > self._allowance:
            raise _timeout(when, self._overspent(cpu + idle), _idled(idle))
        self._cpu_charged += cpu
        self._spent = cpu + idle
        return data

    def _while_waiting(self, when: str) -> float:
        cpu, idle = self._used()
        if cpu + idle > self._allowance:
            line = stop_at_its_line(self._process, self._program)
            hint = NO_HELLO if idle > cpu and not self._greeted else ""
            raise _timeout(when, line, self._overspent(cpu + idle), _idled(idle), hint)
        self._stopwatch = self._stopwatch or Stopwatch(self._allowance, self._process.tree)
        return self._stopwatch.look()

    def _used(self) -> tuple[float, float]:
        """The CPU time and the idle time that it has yet to be charged."""
        cpu = self._process.cpu_seconds() - self._cpu_charged
        return cpu, self._stopwatch.idle_seconds(cpu) if self._stopwatch else 0.0

    def _overspent(self, used: float) -> str:
        if (request := self._request) is None:
            return f"It used all the {self._allowance:g} s of CPU time that it has to start."
        if request.reserve_ms >= self._full_reserve_ms:
            return (
                f"On this one request it used up its budget of {request.budget_ms:,} ms of CPU "
                f"time, and drained its whole reserve of {request.reserve_ms:,} ms."
            )
        return (
            "Earlier requests that went over their budget had drained its reserve from "
            f"{self._full_reserve_ms:,} ms to {request.reserve_ms:,} ms. This one had that and a "
            f"budget of {request.budget_ms:,} ms, and used {math.ceil(1000 * used):,} ms of CPU "
            "time."
        )

    def dismiss(self) -> None:
        self._process.set_frozen(False)
        super().dismiss()


def _idled(seconds: float) -> str:
    told = f"It was asleep or waiting for {1000 * seconds:,.0f} ms, which counts as CPU time."
    return told if seconds >= 0.001 else ""


def _timeout(when: str, *sentences: str) -> ProcessFaultError:
    told = (f"The bot ran out of time {when}.", *filter(None, sentences))
    return ProcessFaultError(FaultKind.TIMEOUT, " ".join(told))
