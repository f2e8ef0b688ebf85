"""The sequential test's evidence from gains, which can be any number and have no known limit."""

from typing import Final

import numpy as np

from spades_arena.judge.slots import Reals

from .sprt import evidence_of

_GRAIN: Final = 1 / 128


def reach_of(leads: tuple[float, float], decisive: float) -> float:
    """How large a sample must be allowed for, though none so large has been seen.

    `decisive` is the share of the bots' differences that could turn a whole game. Any other is
    taken to be worth no more, on average, than a forfeit: half a game, at one table of two.
    """
    lead = max(map(abs, leads))
    forfeit = 1 / (4 * (1 - min(lead, 0.5)))
    return max(forfeit + (0.5 - forfeit) * decisive, lead + _GRAIN)


def evidence_from(gains: Reals, leads: tuple[float, float], decisive: float) -> float:
    """`leads` are the mean gain under each hypothesis."""
    # Each rounding's error is carried to the next sample, so the mean is kept.
    grains = np.round(gains.cumsum() / _GRAIN).astype(np.int64)
    grains[1:] -= grains[:-1].copy()
    least = int(grains.min())
    counts = np.bincount(grains - least).tolist()
    seen = [(count, (least + at) * _GRAIN) for at, count in enumerate(counts) if count]
    return evidence_of(seen, leads, reach_of(leads, decisive))
