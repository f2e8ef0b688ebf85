"""The gRPC stream to one seat. Each has a server of its own, so the address identifies the seat."""

import os
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Final

from spades_arena.errors import HostError

from .seat_server import SeatServer

_SECONDS_IN_FLIGHT: Final = 0.01


class Channel:
    def __init__(self, socket_parent: Path | None, port: int = 0) -> None:
        """Listen on a socket in a new folder under `socket_parent`, or else on the loopback."""
        self._server = server = SeatServer()
        self.send, self.receive, self.end_stream = server.send, server.receive, server.end_stream
        self._cleanup = ExitStack()
        try:
            self.address = self._listen(socket_parent, port)
        except OSError as error:
            self._cleanup.close()
            raise HostError(f"The referee could not listen for a bot: {error}") from error
        server.start()
        self._cleanup.callback(server.close)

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
        if port := self._server.bind(address):
            return port
        raise OSError(f"{address} is taken, or not allowed.")

    def last_words(self) -> bytes | None:
        """For a bot that has just ended, whose message may still be on its way."""
        with suppress(TimeoutError):
            return self.receive(_SECONDS_IN_FLIGHT)
        return None

    def close(self) -> None:
        self._cleanup.close()
