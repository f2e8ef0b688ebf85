"""The Python SDK: extend `Bot` and pass the class to `run`."""

from .bot import Bot, Move
from .reports import FinishedGame, FinishedHand
from .runner import run
from .sampler import sample_holdings
from .view import View

__all__ = ["Bot", "FinishedGame", "FinishedHand", "Move", "View", "run", "sample_holdings"]
