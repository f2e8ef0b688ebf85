"""Players with no clock: one that is launched here, and one that its author starts."""

import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Final

from spades_protocol.v1 import spades_pb2 as pb
from spades_protocol.wire import request_bytes

from ..errors import ArenaError
from ..referee.channel import Channel
from ..referee.player import ProcessFaultError
from ..referee.remote import read_hello, read_reply
from ..replays.faults import FaultKind
from ..sandbox.process import Launcher, OutputListener
from ..sandbox.program import Program
from .breakpoints import Breakpoints, Console, without_conversation

_TICK_SECONDS: Final = 0.02
_EXIT_SECONDS: Final = 2.0
_LONG_WAIT_SECONDS: Final = 10


class UntimedPlayer:
    """As it stands, whatever dials the channel: a bot in its author's own debugger."""

    is_timed = False
    """Whether the CPU time that `ask` returns means anything."""

    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self.stops_at_breakpoints = True

    def greet(self, welcome: pb.Welcome) -> pb.Hello:
        try:
            hello = read_hello(self._receive("before saying hello"))
        except ProcessFaultError as fault:
            raise ArenaError(fault.with_output(self.close())) from None
        message = pb.RefereeMessage(welcome=welcome)
        self._channel.send(message.SerializeToString(), needs_reply=False)
        return hello

    def ask(self, request: pb.Request) -> tuple[pb.Reply, float]:
        self._channel.send(request_bytes(request), needs_reply=True)
        return read_reply(self._receive("before replying"), request), 0.0

    def _receive(self, when: str) -> bytes:
        while True:
            # In ticks, since an endless wait cannot be interrupted on every system.
            with suppress(TimeoutError):
                data = self._channel.receive(_TICK_SECONDS)
                break
            if not self._is_worth_waiting_for():
                data = self._channel.last_words()
                break
        if data is None:
            raise ProcessFaultError(FaultKind.CRASH, f"The bot {self._ending()} {when}.")
        return data

    def _is_worth_waiting_for(self) -> bool:
        return True

    def _ending(self) -> str:
        return "closed its stream"

    def dismiss(self) -> None:
        self._channel.end_stream()
        with suppress(TimeoutError):
            self._channel.receive(_EXIT_SECONDS)

    def close(self) -> str:
        self._channel.close()
        return ""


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
            super().__init__(Channel(scratch if launcher.isolation.sandbox else None))
            undo.callback(self._channel.close)
            self._breakpoints = Breakpoints(console)
            undo.callback(self._breakpoints.close)
            self._breakpoints.begin(stopping=True)
            self._process = launcher.launch(
                program, self._channel.address, hear, stdin=self._breakpoints.bots_end
            )
            undo.callback(self._process.kill)
            self._cleanup = undo.pop_all()

    def ask(self, request: pb.Request) -> tuple[pb.Reply, float]:
        self._breakpoints.begin(stopping=self.stops_at_breakpoints)
        self._remark_at = time.monotonic() + _LONG_WAIT_SECONDS
        before = self._process.cpu_seconds()
        reply, _ = super().ask(request)
        self.is_timed = not self._breakpoints.has_stopped
        for answer in reply.answers:
            if answer.note:
                answer.note = without_conversation(answer.note)
        return reply, self._process.cpu_seconds() - before

    def _is_worth_waiting_for(self) -> bool:
        self._breakpoints.attend()
        is_late = self._remark_at is not None and time.monotonic() > self._remark_at
        if is_late and not self._breakpoints.has_stopped:
            self._remark_at = None
            self._remark(f"No answer in {_LONG_WAIT_SECONDS} s. The clock is off; Ctrl-C stops.")
        return not self._process.has_ended()

    def _ending(self) -> str:
        if self._process.has_ended(within=_EXIT_SECONDS):
            return self._process.ending()
        return super()._ending()

    def close(self) -> str:
        self._cleanup.close()
        return self._process.output.text()
