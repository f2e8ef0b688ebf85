"""Players with no clock: one that is launched here, and one that its author starts."""

import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Final

from spades_arena.errors import ArenaError
from spades_arena.playing.referee.player import ProcessFaultError
from spades_arena.playing.streams.stream_player import StreamPlayer, launch
from spades_arena.sandbox.process import Launcher, OutputListener
from spades_arena.sandbox.program import Program
from spades_protocol.v1 import spades_pb2 as pb

from .breakpoints import Breakpoints, Console, without_conversation

_LONG_WAIT_SECONDS: Final = 10


class UntimedPlayer(StreamPlayer):
    """As it stands, whatever dials the channel: a bot in its author's own debugger."""

    is_timed = False
    """Whether the CPU time that `ask` returns means anything."""
    stops_at_breakpoints = True

    def greet(self, welcome: pb.Welcome) -> pb.Hello:
        try:
            return super().greet(welcome)
        except ProcessFaultError as fault:
            raise ArenaError(fault.with_output(self.close())) from None

    def ask(self, request: pb.Request) -> tuple[pb.Reply, float]:
        return self._exchange(request), 0.0


class LaunchedPlayer(UntimedPlayer):
    def __init__(
        self,
        program: Program,
        launcher: Launcher,
        scratch: Path,
        console: Console,
        remark: Callable[[str], None],
        listener: OutputListener | None,
    ) -> None:
        self._remark = remark
        self._remark_at: float | None = time.monotonic() + _LONG_WAIT_SECONDS

        def hear(chunk: bytes) -> None:
            self._breakpoints.hear(chunk)
            if listener:
                listener(chunk)

        with ExitStack() as undo:
            self._breakpoints = undo.enter_context(closing(Breakpoints(console)))
            self._breakpoints.begin(stopping=True)
            stdin = self._breakpoints.bots_end
            channel, self._process = launch(program, launcher, scratch, hear, stdin)
            self._cleanup = undo.pop_all()
        super().__init__(channel, self._process)

    def ask(self, request: pb.Request) -> tuple[pb.Reply, float]:
        self._breakpoints.begin(stopping=self.stops_at_breakpoints)
        self._remark_at = time.monotonic() + _LONG_WAIT_SECONDS
        before = self._process.cpu_seconds()
        reply = self._exchange(request)
        self.is_timed = not self._breakpoints.has_stopped
        for answer in reply.answers:
            if answer.note:
                answer.note = without_conversation(answer.note)
        return reply, self._process.cpu_seconds() - before

    def _while_waiting(self, when: str) -> float:
        self._breakpoints.attend()
        is_late = self._remark_at is not None and time.monotonic() > self._remark_at
        if is_late and not self._breakpoints.has_stopped:
            self._remark_at = None
            self._remark(f"No answer in {_LONG_WAIT_SECONDS} s. The clock is off; Ctrl-C stops.")
        return super()._while_waiting(when)

    def close(self) -> str:
        with self._cleanup:
            return super().close()
