"""A seat's gRPC server, on `cygrpc`, the layer beneath grpcio's public API.

The public API passes every message through three threads, which makes a rated match about a seventh
slower. Here the caller's thread starts each operation and polls for its end. The layer may change
in any release, so pyproject.toml allows only those that tests/protocol/test_releases.py tries.
"""

import time
from collections import deque
from enum import Enum, auto
from typing import Any, Final

from grpc._cython import cygrpc  # type: ignore[attr-defined]

from spades_protocol.constants import MAX_REPLY_BYTES, PLAY_METHOD

_OPTIONS: Final = (
    # A bot may be frozen for minutes, which gRPC would take for a dead peer.
    ("grpc.http2.bdp_probe", 0),
    ("grpc.http2.settings_timeout", 2**31 - 1),
    ("grpc.http2.ping_timeout_ms", 2**31 - 1),
    # Above the stated limit, so that a reply somewhat over it arrives and can be named as such.
    ("grpc.max_receive_message_length", 4 * MAX_REPLY_BYTES),
    # No compression, through which a small message could fill the referee's memory.
    ("grpc.compression_enabled_algorithms_bitset", 1),
    ("grpc.max_allowed_incoming_connections", 8),
    ("grpc.max_concurrent_streams", 4),
    ("grpc.http2.max_ping_strikes", 0),
    ("grpc.so_reuseport", 0),
)
_SECONDS_TO_STOP: Final = 5


class _Done(Enum):
    """What an event of the completion queue is the end of."""

    DIALLING = auto()
    SENDING = auto()
    RECEIVING = auto()
    ENDING = auto()
    REFUSING = auto()
    STOPPING = auto()


class SeatServer:
    """It takes one stream, whose messages are bytes here.

    One message is read for each that is due, so a bot that floods the stream only fills its own
    buffers.
    """

    def __init__(self) -> None:
        self._call: Any = None
        self._outgoing: deque[tuple[bytes, bool]] = deque()
        self._is_busy = self._has_ended = False
        self._events = cygrpc.CompletionQueue()
        self._server = cygrpc.Server(_OPTIONS, False)
        self._server.register_completion_queue(self._events)

    def bind(self, address: str) -> int:
        """The port, or 0 if the address cannot be had."""
        return int(self._server.add_http2_port(address.encode()))

    def start(self) -> None:
        self._server.start()
        self._await_a_call()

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
        self._has_ended = True
        self._call = None
        self._server.shutdown(self._events, _Done.STOPPING)
        self._server.cancel_all_calls()
        deadline = time.time() + _SECONDS_TO_STOP
        # An event that is never polled would keep its call for ever.
        while (event := self._events.poll(deadline)).tag is not None:
            if event.tag is _Done.STOPPING:
                self._server.destroy()
                self._events.shutdown()


def _status(code: int, details: bytes) -> tuple[Any, Any]:
    return (
        cygrpc.SendStatusFromServerOperation(None, code, details, 0),
        cygrpc.ReceiveCloseOnServerOperation(0),
    )
