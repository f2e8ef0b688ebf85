"""A seat's server on grpcio's public API, which works with every release."""

import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, Final

import grpc

from spades_protocol.constants import PLAY_METHOD

from .seat_server import OPTIONS, SEAT_IS_TAKEN, SECONDS_TO_STOP

_CALLS: Final = 4
"""The stream itself, and a few that are being refused."""


class PublicServer:
    """The stream runs in a thread of gRPC's. In both queues, None is the end."""

    def __init__(self) -> None:
        self._incoming: SimpleQueue[bytes | None] = SimpleQueue()
        self._outgoing: SimpleQueue[tuple[bytes, bool] | None] = SimpleQueue()
        self._seat = threading.Lock()
        self._has_ended = False
        self._threads = ThreadPoolExecutor(_CALLS)
        _, service, method = PLAY_METHOD.decode().split("/")
        play: Any = grpc.stream_stream_rpc_method_handler(self._play)
        handlers = [grpc.method_handlers_generic_handler(service, {method: play})]
        self._server = grpc.server(
            self._threads, handlers, options=OPTIONS, maximum_concurrent_rpcs=_CALLS
        )

    def bind(self, address: str) -> int:
        with suppress(RuntimeError):
            return self._server.add_insecure_port(address)
        return 0

    def start(self) -> None:
        self._server.start()

    def _play(self, messages: Iterator[bytes], context: grpc.ServicerContext) -> Iterator[bytes]:
        if not self._seat.acquire(blocking=False):
            context.abort(grpc.StatusCode.ALREADY_EXISTS, SEAT_IS_TAKEN)
        is_being_ended = False
        try:
            self._incoming.put(next(messages, None))
            for message, needs_reply in iter(self._outgoing.get, None):
                yield message
                if needs_reply:
                    self._incoming.put(next(messages, None))
            # The end is told only once the status is sent, or closing could overtake that.
            is_being_ended = context.add_callback(lambda: self._incoming.put(None))
        finally:
            if not is_being_ended:
                self._incoming.put(None)

    def send(self, message: bytes, *, needs_reply: bool) -> None:
        self._outgoing.put((message, needs_reply))

    def receive(self, seconds: float) -> bytes | None:
        if self._has_ended:
            return None
        try:
            message = self._incoming.get(timeout=seconds)
        except Empty:
            raise TimeoutError from None
        self._has_ended = message is None
        return message

    def end_stream(self) -> None:
        self._has_ended = self._has_ended or not self._seat.locked()
        self._outgoing.put(None)

    def close(self) -> None:
        self._has_ended = True
        self._server.stop(None).wait(SECONDS_TO_STOP)
        self._outgoing.put(None)
        self._threads.shutdown()
