"""The gRPC stream to one seat. Each has a server of its own, so the address identifies the seat.

It uses `cygrpc`, the layer beneath grpcio's public API. That API passes every message through
three threads, which made a round trip nearly three times as dear. Here the caller's thread starts
each operation and polls for its end.
"""

import os
import tempfile
import time
from collections import deque
from contextlib import ExitStack, suppress
from enum import Enum, auto
from pathlib import Path
from typing import Any, Final

from grpc._cython import cygrpc  # type: ignore[attr-defined]

from spades_protocol.wire import MAX_REPLY_BYTES, PATIENT_CHANNEL, PLAY_METHOD

from ..errors import HostError

_OPTIONS: Final = (
    *PATIENT_CHANNEL,
    # Above the stated limit, so that a reply somewhat over it arrives and can be named as such.
    ("grpc.max_receive_message_length", 4 * MAX_REPLY_BYTES),
    # No compression, through which a small message could fill the referee's memory.
    ("grpc.compression_enabled_algorithms_bitset", 1),
    ("grpc.max_allowed_incoming_connections", 8),
    ("grpc.max_concurrent_streams", 4),
    ("grpc.http2.max_ping_strikes", 0),
    ("grpc.so_reuseport", 0),
)
_SECONDS_IN_FLIGHT: Final = 0.01
_SECONDS_TO_STOP: Final = 5


class _Done(Enum):
    """What an event of the completion queue is the end of."""

    DIALLING = auto()
    SENDING = auto()
    RECEIVING = auto()
    ENDING = auto()
    REFUSING = auto()
    STOPPING = auto()


class Channel:
    """Messages are bytes here.

    One message is read for each that is due, so a bot that floods the stream only fills its own
    buffers.
    """

    def __init__(self, socket_parent: Path | None, port: int = 0) -> None:
        """Listen on a socket in a new folder under `socket_parent`, or else on the loopback."""
        self._call: Any = None
        self._outgoing: deque[tuple[bytes, bool]] = deque()
        self._is_busy = self._has_ended = self._is_closed = False
        self._cleanup = ExitStack()
        self._events = cygrpc.CompletionQueue()
        self._server = cygrpc.Server(_OPTIONS, False)
        self._server.register_completion_queue(self._events)
        try:
            self.address = self._listen(socket_parent, port)
        except OSError as error:
            self._cleanup.close()
            raise HostError(f"The referee could not listen for a bot: {error}") from error
        self._server.start()
        self._await_a_call()

    def _listen(self, socket_parent: Path | None, port: int) -> Path | str:
        if socket_parent is None:
            return f"127.0.0.1:{self._bind(f'127.0.0.1:{port}')}"
        folder = Path(self._cleanup.enter_context(tempfile.TemporaryDirectory(dir=socket_parent)))
        # A socket's path is limited to about 100 bytes; through a descriptor, any folder will do.
        descriptor = os.open(folder, os.O_RDONLY)
        self._cleanup.callback(os.close, descriptor)
        self._bind(f"unix:/proc/self/fd/{descriptor}/referee.sock")
        # The bot may be another user. The parent folder is what keeps the host's users out.
        folder.chmod(0o755)
        (folder / "referee.sock").chmod(0o666)
        return folder / "referee.sock"

    def _bind(self, address: str) -> int:
        if port := self._server.add_http2_port(address.encode()):
            return int(port)
        raise OSError(f"{address} is taken, or not allowed.")

    def _await_a_call(self) -> None:
        self._server.request_call(self._events, self._events, _Done.DIALLING)

    def send(self, message: bytes, *, needs_reply: bool) -> None:
        self._outgoing.append((message, needs_reply))
        self._send_next()

    def _send_next(self) -> None:
        """gRPC takes one message at a time."""
        if self._is_busy or self._has_ended or not self._outgoing:
            return
        message, needs_reply = self._outgoing.popleft()
        sending = cygrpc.SendMessageOperation(message, 0)
        if needs_reply:
            self._start(_Done.RECEIVING, sending, cygrpc.ReceiveMessageOperation(0))
        else:
            self._start(_Done.SENDING, sending)

    def _start(self, done: _Done, *operations: Any) -> None:
        self._is_busy = True
        self._call.start_server_batch(operations, done)

    def receive(self, seconds: float) -> bytes | None:
        """The message that is due, or None once the stream has ended. Raises `TimeoutError`."""
        deadline = time.time() + seconds
        while not self._has_ended:
            event = self._events.poll(deadline)
            if event.tag is _Done.RECEIVING and event.success:
                self._is_busy = False
                message: bytes | None = event.batch_operations[-1].message()
                self._has_ended = message is None
                return message
            self._attend_to(event)
            # Checked here too, or a bot could hold off its clock with a stream of calls.
            if not self._has_ended and time.time() >= deadline:
                raise TimeoutError
        return None

    def last_words(self) -> bytes | None:
        """For a bot that has just ended, whose message may still be on its way."""
        with suppress(TimeoutError):
            return self.receive(_SECONDS_IN_FLIGHT)
        return None

    def _attend_to(self, event: Any) -> None:
        if event.tag is _Done.DIALLING and event.success:
            self._answer(event.call, event.call_details.method)
            self._await_a_call()
        elif event.tag is _Done.SENDING and event.success:
            self._is_busy = False
            self._send_next()
        elif event.tag in (_Done.SENDING, _Done.RECEIVING, _Done.ENDING):
            self._has_ended = True

    def _answer(self, call: Any, method: bytes) -> None:
        headers = cygrpc.SendInitialMetadataOperation(None, 0)
        if method == PLAY_METHOD and self._call is None:
            self._call = call
            self._start(_Done.RECEIVING, headers, cygrpc.ReceiveMessageOperation(0))
            return
        if method == PLAY_METHOD:
            status = _status(cygrpc.StatusCode.already_exists, b"This seat already has a stream.")
        else:
            status = _status(cygrpc.StatusCode.unimplemented, b"The only method is " + PLAY_METHOD)
        call.start_server_batch((headers, *status), _Done.REFUSING)

    def end_stream(self) -> None:
        if self._call is None:
            self._has_ended = True
        elif not self._has_ended:
            self._start(_Done.ENDING, *_status(cygrpc.StatusCode.ok, b""))

    def close(self) -> None:
        if self._is_closed:
            return
        self._is_closed = self._has_ended = True
        self._call = None
        self._server.shutdown(self._events, _Done.STOPPING)
        self._server.cancel_all_calls()
        deadline = time.time() + _SECONDS_TO_STOP
        # An event that is never polled would keep its call for ever.
        while (event := self._events.poll(deadline)).tag is not None:
            if event.tag is _Done.STOPPING:
                self._server.destroy()
                self._events.shutdown()
        self._cleanup.close()


def _status(code: int, details: bytes) -> tuple[Any, Any]:
    return (
        cygrpc.SendStatusFromServerOperation(None, code, details, 0),
        cygrpc.ReceiveCloseOnServerOperation(0),
    )
