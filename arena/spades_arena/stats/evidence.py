"""The sequential test's evidence from gains, which can be any number and have no known limit."""

from typing import Final

import numpy as np

from spades_arena.judge.slots import Reals

from .sprt import evidence_of

_GRAIN: Final = 1 / 128


def reach_of(leads: tuple[float, float]) -> float:
    """The gain to allow for, though none so large has been seen: one game of two turned whole."""
    return max(0.5, max(map(abs, leads)) + _GRAIN)


def evidence_from(gains: Reals, leads: tuple[float, float]) -> float:
    """`leads` are the mean gain under each hypothesis."""
    # Each rounding's error is carried to the next sample, so the mean is kept.
    grains = np.round(gains.cumsum() / _GRAIN).astype(np.int64)
    grains[1:] -= grains[:-1].copy()
    least = int(grains.min())
    counts = np.bincount(grains - least).tolist()
    seen = [(count, (least + at) * _GRAIN) for at, count in enumerate(counts) if count]
    return evidence_of(seen, leads, reach_of(leads))
