"""The gRPC stream to one seat. Each has a server of its own, so the address identifies the seat."""

import os
import tempfile
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from queue import SimpleQueue
from typing import Final

import grpc

from spades_protocol.wire import MAX_REPLY_BYTES, PATIENT_CHANNEL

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


class Channel:
    """Messages are bytes here. None in `received` means that the stream has ended.

    One message is read for each that is due, so a bot that floods the stream only fills its own
    buffers.
    """

    def __init__(self, socket_parent: Path | None, port: int = 0) -> None:
        """Listen on a socket in a new folder under `socket_parent`, or else on the loopback."""
        self.received: SimpleQueue[bytes | None] = SimpleQueue()
        self._outgoing: SimpleQueue[tuple[bytes, bool] | None] = SimpleQueue()
        self._taken = threading.Lock()
        self._cleanup = ExitStack()
        handler = grpc.method_handlers_generic_handler(
            "spades.v1.Referee", {"Play": grpc.stream_stream_rpc_method_handler(self._play)}
        )
        threads = ThreadPoolExecutor(2)
        self._cleanup.callback(threads.shutdown, wait=False)
        self._server = grpc.server(threads, [handler], options=_OPTIONS, maximum_concurrent_rpcs=2)
        try:
            self.address = self._listen(socket_parent, port)
        except (OSError, RuntimeError) as error:
            self._cleanup.close()
            raise HostError(f"The referee could not listen for a bot: {error}") from error
        self._server.start()

    def _listen(self, socket_parent: Path | None, port: int) -> Path | str:
        if socket_parent is None:
            return f"127.0.0.1:{self._server.add_insecure_port(f'127.0.0.1:{port}')}"
        folder = Path(self._cleanup.enter_context(tempfile.TemporaryDirectory(dir=socket_parent)))
        # A socket's path is limited to about 100 bytes; through a descriptor, any folder will do.
        descriptor = os.open(folder, os.O_RDONLY)
        self._cleanup.callback(os.close, descriptor)
        self._server.add_insecure_port(f"unix:/proc/self/fd/{descriptor}/referee.sock")
        # The bot may be another user. The parent folder is what keeps the host's users out.
        folder.chmod(0o755)
        (folder / "referee.sock").chmod(0o666)
        return folder / "referee.sock"

    def _play(self, incoming: Iterator[bytes], context: grpc.ServicerContext) -> Iterator[bytes]:
        if not self._taken.acquire(blocking=False):
            context.abort(grpc.StatusCode.ALREADY_EXISTS, "This seat already has a stream.")
        if not context.add_callback(lambda: self.received.put(None)):
            self.received.put(None)
        try:
            self.received.put(next(incoming))
            for message, needs_reply in iter(self._outgoing.get, None):
                yield message
                if needs_reply:
                    self.received.put(next(incoming))
        except (StopIteration, grpc.RpcError):
            self.received.put(None)

    def send(self, message: bytes, *, needs_reply: bool) -> None:
        self._outgoing.put((message, needs_reply))

    def end_stream(self) -> None:
        self._outgoing.put(None)

    def close(self) -> None:
        self.end_stream()
        self._server.stop(None).wait(5)
        self._cleanup.close()
