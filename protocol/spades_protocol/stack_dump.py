"""Showing where a Python bot was when it ran out of time."""

import faulthandler
import os
import signal
from contextlib import suppress
from types import FrameType
from typing import Final

from .constants import ADDRESS_VARIABLE

STACK_SIGNALS: Final[tuple[int, ...]] = tuple(
    getattr(signal, name) for name in ("SIGUSR2", "SIGUSR1") if hasattr(signal, name)
)
"""Each makes a bot print its stack and end. Windows has neither.

The first is answered between two steps of the interpreter, when the stack is whole. The second
is answered at once, so also from inside a library, but can crash on a call that is half made.
"""

_STANDARD_ERROR: Final = 2


def dump_stack_on_signal() -> None:
    if not STACK_SIGNALS or ADDRESS_VARIABLE not in os.environ:
        return
    between_steps, at_once = STACK_SIGNALS
    with suppress(ValueError):  # Only the main thread may set a handler.
        signal.signal(between_steps, _dump_and_end)
    faulthandler.register(at_once, _STANDARD_ERROR, all_threads=False, chain=True)


def _dump_and_end(number: int, _: FrameType | None) -> None:
    faulthandler.dump_traceback(_STANDARD_ERROR, all_threads=False)
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
