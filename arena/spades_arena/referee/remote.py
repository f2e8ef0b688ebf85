"""A player that is a process at the other end of a stream, and on the clock."""

from contextlib import suppress
from pathlib import Path
from typing import Final

from google.protobuf.message import DecodeError

from spades_protocol.v1 import spades_pb2 as pb
from spades_protocol.wire import ADDRESS_VARIABLE, MAX_REPLY_BYTES, PROTOCOL_VERSION, request_bytes

from ..replays.faults import FaultKind
from ..sandbox.process import Launcher, OutputListener
from ..sandbox.program import Program
from .channel import Channel
from .player import ProcessFaultError
from .settings import Clock
from .stopwatch import TICK_SECONDS, Stopwatch

_EXIT_SECONDS: Final = 2.0
_NO_HELLO: Final = (
    f" A bot must dial {ADDRESS_VARIABLE} and say hello; in Python, run(MyBot) does that."
)


class RemotePlayer:
    def __init__(
        self,
        program: Program,
        launcher: Launcher,
        clock: Clock,
        scratch: Path,
        listener: OutputListener | None = None,
    ) -> None:
        self._clock = clock
        self._charged = 0.0
        self._greeted = self._dismissed = False
        self._channel = Channel(scratch if launcher.isolation.sandbox else None)
        try:
            self._process = launcher.launch(program, self._channel.address, listener)
        except BaseException:
            self._channel.close()
            raise

    def greet(self, welcome: pb.Welcome) -> pb.Hello:
        data, _ = self._receive(self._clock.startup_ms / 1000, "before saying hello")
        hello = read_hello(data)
        self._channel.send(
            pb.RefereeMessage(welcome=welcome).SerializeToString(), needs_reply=False
        )
        self._greeted = True
        return hello

    def ask(self, request: pb.Request) -> tuple[pb.Reply, float]:
        self._process.set_frozen(False)
        self._channel.send(request_bytes(request), needs_reply=True)
        allowance = (request.budget_ms + request.reserve_ms) / 1000
        data, used = self._receive(allowance, "before replying")
        return read_reply(data, request), used

    def _receive(self, allowance: float, when: str) -> tuple[bytes, float]:
        """The next message, and the CPU time since the last, including any used off its turn."""
        stopwatch = None
        while True:
            try:
                data = self._channel.receive(TICK_SECONDS)
                break
            except TimeoutError:
                if self._process.has_ended():
                    data = self._channel.last_words()
                    break
            self._used(allowance, when)
            stopwatch = stopwatch or Stopwatch(allowance, self._process.tree)
            if stopwatch.has_run_out():
                raise ProcessFaultError(
                    FaultKind.TIMEOUT,
                    f"The bot let {stopwatch.limit:g} s of wall time pass {when}.{self._hint()}",
                )
        if data is None:
            raise self._lost(when)
        self._process.set_frozen(True)
        if not self._greeted:
            self._process.tree.look_afresh()  # Or its start-up could be charged to a request.
        used = self._used(allowance, when)
        self._charged += used
        return data, used

    def _used(self, allowance: float, when: str) -> float:
        used = self._process.cpu_seconds() - self._charged
        if used > allowance:
            raise ProcessFaultError(
                FaultKind.TIMEOUT,
                f"The bot used {used:.2f} s of CPU time {when}, and had {allowance:.2f} s.",
            )
        return used

    def _lost(self, when: str) -> ProcessFaultError:
        if self._process.has_ended(within=_EXIT_SECONDS):
            return ProcessFaultError(
                FaultKind.CRASH, f"The bot {self._process.ending()} {when}.{self._hint()}"
            )
        return ProcessFaultError(
            FaultKind.PROTOCOL,
            f"The bot closed its stream {when}, or sent far too large a message.",
        )

    def _hint(self) -> str:
        return "" if self._greeted else _NO_HELLO

    def dismiss(self) -> None:
        self._dismissed = True
        self._process.set_frozen(False)
        self._channel.end_stream()

    def close(self) -> str:
        try:
            if self._dismissed and self._greeted:
                self._process.has_ended(within=_EXIT_SECONDS)
        finally:
            self._process.kill()
            self._channel.close()
        return self._process.output.text()


def _parse(data: bytes, kind: str) -> pb.BotMessage:
    if len(data) > MAX_REPLY_BYTES:
        raise _violation(f"sent a message of {len(data):,} bytes; the limit is {MAX_REPLY_BYTES:,}")
    with suppress(DecodeError):
        message = pb.BotMessage.FromString(data)
        if (sent := message.WhichOneof("kind")) != kind:
            raise _violation(f"sent {f'a {sent}' if sent else 'an empty message'}, not a {kind}")
        return message
    raise _violation("sent bytes that are not a BotMessage, or text that is not UTF-8")


def read_hello(data: bytes) -> pb.Hello:
    hello = _parse(data, "hello").hello
    if hello.protocol_version != PROTOCOL_VERSION:
        raise _violation(
            f"said hello with protocol_version {hello.protocol_version}, "
            f"but this referee speaks {PROTOCOL_VERSION}"
        )
    return hello


def read_reply(data: bytes, request: pb.Request) -> pb.Reply:
    reply = _parse(data, "reply").reply
    if reply.request_id != request.id:
        raise _violation(f"sent a reply with request_id {reply.request_id} to request {request.id}")
    if len(reply.answers) != len(request.decisions):
        raise _violation(f"sent {len(reply.answers)} answers to {len(request.decisions)} decisions")
    return reply


def _violation(what: str) -> ProcessFaultError:
    return ProcessFaultError(FaultKind.PROTOCOL, f"The bot {what}.")
