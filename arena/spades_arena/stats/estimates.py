"""A difference in Elo and its 95% interval, from samples of how much more often a bot wins."""

import math
from typing import NamedTuple

import numpy as np

from spades_arena.judge.slots import Reals

from .tallies import ELO_PER_LOGIT, PSEUDO_PAIRS, Z_95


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
    count = len(samples) + PSEUDO_PAIRS
    score = _settled(samples)
    spread = ((samples - score) ** 2).sum() + PSEUDO_PAIRS * (score**2 + (1 - score) ** 2) / 2
    return _estimate(score, 0.5, math.sqrt(spread) / count / (score * (1 - score)))


def against_a_field(gains: Reals, scores: Reals) -> Estimate:
    """`scores` are the new bot's real ones, so the old bot's are those less the gains."""
    new, old = _settled(scores), _settled(scores - gains)
    slopes = 1 / (new * (1 - new)), 1 / (old * (1 - old))
    effects = (scores - new) * slopes[0] - (scores - gains - old) * slopes[1]
    spread = (effects**2).sum() + PSEUDO_PAIRS * slopes[0] * slopes[1] / 4
    return _estimate(new, old, math.sqrt(spread) / (len(scores) + PSEUDO_PAIRS))


def levels(gains: Reals, scores: Reals) -> tuple[float, float]:
    """The Elo of the new bot and of the old, above the field that they played."""
    return _elo(_settled(scores)), _elo(_settled(scores - gains))


def _settled(scores: Reals) -> float:
    """The mean, with the pseudo-pair of every other record. A sum of gains can overshoot."""
    total = min(max(float(scores.sum()), 0), len(scores))
    return (total + PSEUDO_PAIRS / 2) / (len(scores) + PSEUDO_PAIRS)


def _elo(score: float) -> float:
    return ELO_PER_LOGIT * math.log(score / (1 - score))


def _estimate(new: float, old: float, error: float) -> Estimate:
    elo, margin = _elo(new) - _elo(old), Z_95 * ELO_PER_LOGIT * error
    scale = elo / (new - old) if abs(new - old) > 1e-9 else ELO_PER_LOGIT / (new * (1 - new))
    return Estimate(elo, elo - margin, elo + margin, scale)
