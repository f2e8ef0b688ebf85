"""What a bot writes to its standard output and error."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Final

KEPT_BYTES: Final = 16 * 1024
"""Of the start, and again of the end."""


class Output:
    """Drains the pipe as fast as it fills, so that printing never blocks a bot."""

    def __init__(self, pipe: IO[bytes], listener: Callable[[bytes], None] | None) -> None:
        self._start = b""
        self._end = b""
        self._length = 0
        self._reader = threading.Thread(target=self._drain, args=(pipe, listener), daemon=True)
        self._reader.start()

    def _drain(self, pipe: IO[bytes], listener: Callable[[bytes], None] | None) -> None:
        with pipe:
            while chunk := os.read(pipe.fileno(), 1 << 16):
                room = KEPT_BYTES - len(self._start)
                self._start += chunk[:room]
                self._end = (self._end + chunk[room:])[-KEPT_BYTES:]
                self._length += len(chunk)
                if listener:
                    with suppress(OSError):  # A closed terminal must not stall the bot.
                        listener(chunk)

    def text(self) -> str:
        """Call it once the process has ended."""
        self._reader.join(timeout=1)
        skipped = self._length - len(self._start) - len(self._end)
        gap = f"\n[{skipped:,} bytes left out]\n".encode() if skipped > 0 else b""
        return (self._start + gap + self._end).decode(errors="replace")
