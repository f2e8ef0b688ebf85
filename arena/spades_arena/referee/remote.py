"""A player that is a process at the other end of a stream, and on the clock."""

from pathlib import Path

from spades_protocol.v1 import spades_pb2 as pb

from ..replays.faults import FaultKind
from ..sandbox.process import Launcher, OutputListener
from ..sandbox.program import Program
from .player import ProcessFaultError
from .settings import Clock
from .stopwatch import Stopwatch
from .stream_player import StreamPlayer, launch


class RemotePlayer(StreamPlayer):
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
        self._allowance = clock.startup_ms / 1000
        self._stopwatch: Stopwatch | None = None
        self._charged = 0.0

    def ask(self, request: pb.Request) -> tuple[pb.Reply, float]:
        """The time is all since its last message, including any that it used off its turn."""
        self._allowance, self._stopwatch = (request.budget_ms + request.reserve_ms) / 1000, None
        before = self._charged
        self._process.set_frozen(False)
        return self._exchange(request), self._charged - before

    def _receive(self, when: str) -> bytes:
        data = super()._receive(when)
        self._process.set_frozen(True)
        if not self._greeted:
            self._process.tree.look_afresh()  # Or its start-up could be charged to a request.
        self._charged += self._used(when)
        return data

    def _while_waiting(self, when: str) -> None:
        self._used(when)
        stopwatch = self._stopwatch or Stopwatch(self._allowance, self._process.tree)
        self._stopwatch = stopwatch
        if stopwatch.has_run_out():
            raise ProcessFaultError(
                FaultKind.TIMEOUT,
                f"The bot let {stopwatch.limit:g} s of wall time pass {when}.{self._hint()}",
            )

    def _used(self, when: str) -> float:
        used = self._process.cpu_seconds() - self._charged
        if used > self._allowance:
            raise ProcessFaultError(
                FaultKind.TIMEOUT,
                f"The bot used {used:.2f} s of CPU time {when}, and had {self._allowance:.2f} s.",
            )
        return used

    def dismiss(self) -> None:
        self._process.set_frozen(False)
        super().dismiss()
