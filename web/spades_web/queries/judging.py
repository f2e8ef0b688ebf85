"""The judge's work for a page. It takes a core for a second or so, and so goes one at a time."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from ..refusals import TooOftenError

_TURN: Final = threading.Lock()
_PATIENCE_SECONDS: Final = 4


@contextmanager
def judges_turn() -> Iterator[None]:
    """Nobody waits long, since each who waits holds one of the site's threads."""
    if not _TURN.acquire(timeout=_PATIENCE_SECONDS):
        raise TooOftenError("The judge is busy with other people's pages. Try again in a moment.")
    try:
        yield
    finally:
        _TURN.release()
