"""Showing where a Python bot was when it ran out of time."""

import faulthandler
import os
import signal
from typing import Final

from .wire import ADDRESS_VARIABLE

STACK_SIGNAL: Final[int | None] = getattr(signal, "SIGUSR2", None)
"""It makes a bot print its stack and end. Windows has no such signal."""

_STANDARD_ERROR: Final = 2


def dump_stack_on_signal() -> None:
    """faulthandler needs no turn of the interpreter, so it also answers from inside a library."""
    if STACK_SIGNAL is not None and ADDRESS_VARIABLE in os.environ:
        faulthandler.register(STACK_SIGNAL, _STANDARD_ERROR, all_threads=False, chain=True)
