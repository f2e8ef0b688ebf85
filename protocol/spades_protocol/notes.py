"""Copying what a bot prints into the note of the decision that it is making."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO, cast

from .constants import MAX_NOTE_BYTES
from .view import View


class NoteTaker:
    """While `view` is set, printed text goes to its note as well as to the real stream.

    The real stream matters when the bot hangs or dies, since the note is then never sent.
    """

    def __init__(self) -> None:
        self.view: View | None = None

    @contextmanager
    def listening(self) -> Iterator[None]:
        out, err = (cast(TextIO, _Copying(stream, self)) for stream in (sys.stdout, sys.stderr))
        with redirect_stdout(out), redirect_stderr(err):
            yield


class _Copying:
    def __init__(self, stream: TextIO, taker: NoteTaker) -> None:
        self._stream = stream
        self._taker = taker

    def write(self, text: str) -> int:
        view = self._taker.view
        if view is not None and len(view._note) < MAX_NOTE_BYTES:
            view._note += text[:MAX_NOTE_BYTES]
        return self._stream.write(text)

    def writelines(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.write(line)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
