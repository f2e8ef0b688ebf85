"""How often players choose the same move, from their fingerprints."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from spades_arena.judge.networks import Floats

JUDGE: Final = "the judge"
STARTER: Final = "the starter"
"""The starters of all languages play alike."""
JUDGE_PLAYERS: Final = (JUDGE, "house/champion")
NO_ANSWER: Final = "-"
ALIKE: Final = 0.9
"""From this agreement on, one player is said to play like the other."""
FEWEST_ANSWERS: Final = 100
"""A player that answered fewer positions is not compared."""


def can_be_compared(fingerprint: str) -> bool:
    return len(fingerprint) - fingerprint.count(NO_ANSWER) >= FEWEST_ANSWERS


def agreements(some: Sequence[str], others: Sequence[str]) -> "Floats":
    """A row for each of `some`: the share of equal moves, in the positions that both answered.

    Two that share few positions are taken to differ in those that they lack.
    """
    import numpy as np  # A job that compares nothing need not wait for it.

    rows, columns = (
        np.frombuffer("".join(each).encode(), np.uint8).reshape(len(each), -1)
        for each in (some, others)
    )

    def count(in_rows: "np.ndarray", in_columns: "np.ndarray") -> "Floats":
        used = in_rows.any(axis=0)
        both: Floats = np.matmul(in_rows[:, used], in_columns[:, used].T, dtype=np.float32)
        return both

    blank = ord(NO_ANSWER)
    same = sum(count(rows == move, columns == move) for move in np.unique(rows) if move != blank)
    answered = np.maximum(count(rows != blank, columns != blank), FEWEST_ANSWERS)
    return np.asarray(same / answered, np.float32)
