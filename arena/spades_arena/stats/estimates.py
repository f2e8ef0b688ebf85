"""A difference in Elo and its 95% interval, from samples of how much more often a bot wins."""

import math
from typing import NamedTuple

import numpy as np

from spades_arena.judge.slots import Reals

from .tallies import ELO_PER_LOGIT, PSEUDO_PAIRS, Z_95, elo_interval, elo_of, settled


class Estimate(NamedTuple):
    elo: float
    low: float
    high: float
    scale: float
    """The Elo for a whole game's gain, between no difference and this one."""


def head_to_head(gains: Reals, scores: Reals) -> Estimate:
    """`scores` are the real results of the games that the gains come from.

    Both measure the same thing, so they are mixed to vary least. That is nearly all gains between
    close bots, and nearly all real results between bots that are far apart.
    """
    luck = scores - 0.5 - gains
    weight = -np.cov(gains, luck)[0, 1] / luck.var(ddof=1) if np.ptp(luck) > 1e-9 else 0.0
    samples = 0.5 + gains + min(max(weight, 0), 1) * luck
    mean = float(samples.sum()) / max(len(samples), 1)
    interval = elo_interval(mean, [(1, score) for score in samples.tolist()])
    return Estimate(*interval, _scale(settled(mean, len(samples)), 0.5))


def against_a_field(gains: Reals, scores: Reals) -> Estimate:
    """`scores` are the new bot's real ones, so the old bot's are those less the gains."""
    new, old = _settled(scores), _settled(scores - gains)
    slopes = 1 / (new * (1 - new)), 1 / (old * (1 - old))
    effects = (scores - new) * slopes[0] - (scores - gains - old) * slopes[1]
    spread = (effects**2).sum() + PSEUDO_PAIRS * slopes[0] * slopes[1] / 4
    margin = Z_95 * ELO_PER_LOGIT * math.sqrt(spread) / (len(scores) + PSEUDO_PAIRS)
    elo = elo_of(new) - elo_of(old)
    return Estimate(elo, elo - margin, elo + margin, _scale(new, old))


def levels(gains: Reals, scores: Reals) -> tuple[float, float]:
    """The Elo of the new bot and of the old, above the field that they played."""
    return elo_of(_settled(scores)), elo_of(_settled(scores - gains))


def _settled(scores: Reals) -> float:
    return settled(float(scores.sum()) / max(len(scores), 1), len(scores))


def _scale(new: float, old: float) -> float:
    if abs(new - old) > 1e-9:
        return (elo_of(new) - elo_of(old)) / (new - old)
    return ELO_PER_LOGIT / (new * (1 - new))
