"""The Python SDK: extend `Bot` and pass the class to `run`."""

from .bot import Bot, Move
from .params import param
from .reports import FinishedGame, FinishedHand
from .runner import run
from .sampler import sample_holdings
from .stack_dump import dump_stack_on_signal as _dump_stack_on_signal
from .view import View

__all__ = ["Bot", "FinishedGame", "FinishedHand", "Move", "View", "param", "run", "sample_holdings"]

# Not left to `run`, since a bot can also loop for ever before it gets there.
_dump_stack_on_signal()
