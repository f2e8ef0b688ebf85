"""A seat's server on `cygrpc`, the layer beneath grpcio's public API. Nothing else may import that.

The public API passes every message through three threads, which makes a round trip far dearer.
Here the caller's thread starts each operation and polls for its end. The layer may change in any
release, so `channel.py` takes this server only for those that it was tested on.
"""

import time
from collections import deque
from enum import Enum, auto
from typing import Any

from grpc._cython import cygrpc  # type: ignore[attr-defined]

from spades_protocol.constants import PLAY_METHOD

from .seat_server import OPTIONS, SEAT_IS_TAKEN, SECONDS_TO_STOP


class _Done(Enum):
    """What an event of the completion queue is the end of."""

    DIALLING = auto()
    SENDING = auto()
    RECEIVING = auto()
    ENDING = auto()
    REFUSING = auto()
    STOPPING = auto()


class DirectServer:
    def __init__(self) -> None:
        self._call: Any = None
        self._outgoing: deque[tuple[bytes, bool]] = deque()
        self._is_busy = self._has_ended = False
        self._events = cygrpc.CompletionQueue()
        self._server = cygrpc.Server(OPTIONS, False)
        self._server.register_completion_queue(self._events)

    def bind(self, address: str) -> int:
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
            status = _status(cygrpc.StatusCode.already_exists, SEAT_IS_TAKEN.encode())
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
        deadline = time.time() + SECONDS_TO_STOP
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
