"""The conversation with a bot over its channel. It has no clock, and waits as long as it takes."""

import subprocess
from contextlib import suppress
from pathlib import Path
from typing import Final

from google.protobuf.message import DecodeError

from spades_arena.replays.faults import FaultKind
from spades_arena.sandbox.process import BotProcess, Launcher, OutputListener, describe_status
from spades_arena.sandbox.program import Program
from spades_protocol.constants import ADDRESS_VARIABLE, MAX_REPLY_BYTES, PROTOCOL_VERSION
from spades_protocol.packed import DECISION_BYTES, IN_FULL
from spades_protocol.v1 import spades_pb2 as pb
from spades_protocol.wire import request_bytes

from ..referee.player import ProcessFaultError
from .channel import Channel
from .stopwatch import PROMPT_SECONDS, TICK_SECONDS

_EXIT_SECONDS: Final = 2.0
NO_HELLO: Final = (
    f"A bot must dial {ADDRESS_VARIABLE} and say hello; in Python, run(MyBot) does that."
)


def launch(
    program: Program,
    launcher: Launcher,
    scratch: Path,
    listener: OutputListener | None,
    stdin: int = subprocess.DEVNULL,
) -> tuple[Channel, BotProcess]:
    channel = Channel(scratch if launcher.isolation.sandbox else None)
    try:
        return channel, launcher.launch(program, channel.address, listener, stdin=stdin)
    except BaseException:
        channel.close()
        raise


class StreamPlayer:
    """It owns the channel and the process. There is no process if the bot's author started it."""

    def __init__(self, channel: Channel, process: BotProcess | None = None) -> None:
        self._channel = channel
        self._owned = process
        self._greeted = self._dismissed = False

    def greet(self, welcome: pb.Welcome) -> pb.Hello:
        hello = _read_hello(self._receive("before saying hello"))
        message = pb.RefereeMessage(welcome=welcome)
        self._channel.send(message.SerializeToString(), needs_reply=False)
        self._greeted = True
        return hello

    def _exchange(self, request: pb.Request) -> pb.Reply:
        self._channel.send(request_bytes(request), needs_reply=True)
        return _read_reply(self._receive("before replying"), request)

    def _receive(self, when: str) -> bytes:
        tick = PROMPT_SECONDS
        while True:
            # In ticks, since an endless wait cannot be interrupted on every system.
            try:
                data = self._channel.receive(tick)
                break
            except TimeoutError:
                if self._owned and self._owned.has_ended():
                    data = self._channel.last_words()
                    break
            tick = self._while_waiting(when)
        if data is not None:
            return data
        if self._owned and self._owned.has_ended(within=_EXIT_SECONDS):
            ending = self._owned.ending()
            # A bot that failed has an error of its own to show, which advice would only hide.
            hint = f" {NO_HELLO}" if not self._greeted and ending == describe_status(0) else ""
            raise ProcessFaultError(FaultKind.CRASH, f"The bot {ending} {when}.{hint}")
        if self._owned:
            raise _violation(f"closed its stream {when}, or sent far too large a message")
        # With no process to ask, this is all that shows of a crash.
        raise ProcessFaultError(FaultKind.CRASH, f"The bot closed its stream {when}.")

    def _while_waiting(self, when: str) -> float:
        """At each tick of a wait: the seconds until the next, or else `ProcessFaultError`."""
        return TICK_SECONDS

    def dismiss(self) -> None:
        self._dismissed = True
        self._channel.end_stream()

    def close(self) -> str:
        try:
            if self._dismissed and self._greeted:
                self._let_it_leave()
        finally:
            if self._owned:
                self._owned.kill()
            self._channel.close()
        return self._owned.output.text() if self._owned else ""

    def _let_it_leave(self) -> None:
        if self._owned:
            self._owned.has_ended(within=_EXIT_SECONDS)
        else:
            with suppress(TimeoutError):
                self._channel.receive(_EXIT_SECONDS)


def _parse(data: bytes, kind: str) -> pb.BotMessage:
    if len(data) > MAX_REPLY_BYTES:
        raise _violation(f"sent a message of {len(data):,} bytes; the limit is {MAX_REPLY_BYTES:,}")
    with suppress(DecodeError):
        message = pb.BotMessage.FromString(data)
        if (sent := message.WhichOneof("kind")) != kind:
            raise _violation(f"sent {f'a {sent}' if sent else 'an empty message'}, not a {kind}")
        return message
    raise _violation("sent bytes that are not a BotMessage, or text that is not UTF-8")


def _read_hello(data: bytes) -> pb.Hello:
    hello = _parse(data, "hello").hello
    if hello.protocol_version != PROTOCOL_VERSION:
        raise _violation(
            f"said hello with protocol_version {hello.protocol_version}, "
            f"but this referee speaks {PROTOCOL_VERSION}"
        )
    return hello


def _read_reply(data: bytes, request: pb.Request) -> pb.Reply:
    reply = _parse(data, "reply").reply
    if reply.request_id != request.id:
        raise _violation(f"sent a reply with request_id {reply.request_id} to request {request.id}")
    packed = len(request.packed_decisions) // DECISION_BYTES
    due = packed or len(request.decisions)
    if moves := reply.packed_moves:
        if len(moves) != packed:
            raise _violation(f"sent {len(moves)} packed moves to {packed} packed decisions")
        due = moves.count(IN_FULL)
    if len(reply.answers) != due:
        raise _violation(f"sent {len(reply.answers)} answers to {due} decisions")
    return reply


def _violation(what: str) -> ProcessFaultError:
    return ProcessFaultError(FaultKind.PROTOCOL, f"The bot {what}.")
