"""Passing a conversation between the user and a pdb that has stopped inside a bot.

The bot never gets the terminal, which would be a way out of its sandbox. Its standard input is a
pipe, and a line is written to it whenever its output ends in the debugger's prompt.
"""

import os
import re
import sys
import threading
from contextlib import redirect_stdout, suppress
from typing import Final, TextIO

from spades_arena.text.printable import printable

_PROMPT: Final = re.compile(rb"(\(+Pdb\+*\)+|\(com\)|ipdb>|>>>|^\.\.\.) \Z", re.MULTILINE)
_BANNER: Final = re.compile(r"\n?^(--\w+--\n)?> .+\(\d+\)\S+\(\)", re.MULTILINE)
_KEPT_BYTES: Final = 256 * 1024


class Console:
    """The user's end, which outlasts any one process."""

    def __init__(self, screen: TextIO) -> None:
        self._screen = screen
        self.has_input = True

    def exchange(self, shown: str) -> str:
        """Show the text, which ends in a prompt, and return the user's line."""
        before, newline, prompt = printable(shown).rpartition("\n")
        self._screen.write(before + newline)
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401 - It gives input() editing and a history.
        try:
            with redirect_stdout(self._screen):
                line = input(prompt)
        except EOFError:
            self.has_input = False
            print("\nThere is no more input, so breakpoints are passed over.", file=self._screen)
            return "continue"
        if not sys.stdin.isatty():
            print(printable(line), file=self._screen)
        if line.strip() in ("q", "quit", "exit"):
            raise KeyboardInterrupt  # The bot would take it for one decision's error, and go on.
        return line


class Breakpoints:
    """One process's. `hear` is its output listener, and `bots_end` its standard input."""

    def __init__(self, console: Console) -> None:
        self.bots_end, self._our_end = os.pipe()
        self._console = console
        self._stopping = self._closed = self.has_stopped = False
        self._heard = b""
        self._lock = threading.Lock()

    def begin(self, *, stopping: bool) -> None:
        """Call it before each request."""
        with self._lock:
            self._stopping, self._heard, self.has_stopped = stopping, b"", False

    def hear(self, chunk: bytes) -> None:
        with self._lock:
            self._heard = (self._heard + chunk)[-_KEPT_BYTES:]
            if not (self._stopping and self._console.has_input) and self._take_prompted():
                self._write("continue")

    def attend(self) -> None:
        """If the bot is at a prompt, take one command to it."""
        with self._lock:
            shown = self._take_prompted()
        if shown:
            self.has_stopped = True
            self._write(self._console.exchange(shown.decode(errors="replace")))

    def _take_prompted(self) -> bytes:
        if not _PROMPT.search(self._heard[-32:]):
            return b""
        heard, self._heard = self._heard, b""
        return heard

    def _write(self, line: str) -> None:
        if not self._closed:
            os.write(self._our_end, f"{line}\n".encode(errors="replace"))

    def close(self) -> None:
        with self._lock:
            self._closed = True
            os.close(self.bots_end)
            os.close(self._our_end)


def without_conversation(note: str) -> str:
    """A Python bot's note is all that it printed, which includes what its debugger did."""
    return _BANNER.split(note, maxsplit=1)[0]
