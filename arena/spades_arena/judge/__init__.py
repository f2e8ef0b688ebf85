"""The judge of positions: the chance of winning from a score, and the value of each move.

`house/champion` and the analysis of replays are built on it, and so may any bot be. It runs in the
sandbox, so it imports only the engine, numpy and itself. docs/judge.md describes it.
"""

from .appraisal import Appraisal, MoveValue, Outlook
from .chances import chance_after, chance_of_winning, chances_of_winning
from .hands import guess_hands, move_values, play_out, quick_move

__all__ = [
    "Appraisal",
    "MoveValue",
    "Outlook",
    "chance_after",
    "chance_of_winning",
    "chances_of_winning",
    "guess_hands",
    "move_values",
    "play_out",
    "quick_move",
]
