"""All that a rating needs to know of the games between two bots."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Final

ANCHOR_ELO: Final = 1500.0
PRIOR_ELO: Final = 600.0
"""Before it has played, a bot is taken to be the anchor's equal, with this standard deviation."""
PROVISIONAL_MARGIN: Final = 100
PROVISIONAL_GAMES: Final = 200
"""A bot is ranked once its interval is within the margin. One that wins or loses nearly every game
never gets there, so it is ranked after this many."""
ELO_PER_LOGIT: Final = 400 / math.log(10)
Z_95: Final = 1.959964
PAIR_SCORES: Final = (0.0, 0.25, 0.5, 0.75, 1.0)
PSEUDO_PAIRS: Final = 1.0
"""Added to a lone record, half lost outright and half won, so that no interval has zero width."""


def win_chance(elo_lead: float) -> float:
    """The chance of winning a game, with a draw as half."""
    return (1 + math.tanh(elo_lead / ELO_PER_LOGIT / 2)) / 2


@dataclass(frozen=True)
class Tally:
    """From the first bot's side. Tallies add up, so running totals can be kept.

    `samples` counts the pairs by outcome, from both games lost to both won. Pairs that one fault
    hit are a single sample, at their mean, so `samples` may add up to fewer than the pairs played.
    """

    wins: int = 0
    draws: int = 0
    losses: int = 0
    samples: tuple[int, ...] = (0, 0, 0, 0, 0)

    @classmethod
    def of_pairs(
        cls, pairs: Iterable[tuple[int, Iterable[Hashable]]], *, wins: int, draws: int, losses: int
    ) -> Tally:
        """Each pair is its half points, from 0 to 4, and the faults that hit it."""
        samples = [0] * 5
        groups: list[tuple[set[Hashable], list[int]]] = []
        for half_points, hit_by in pairs:
            faults, scores = set(hit_by), [half_points]
            if not faults:
                samples[half_points] += 1
                continue
            for group in [group for group in groups if group[0] & faults]:
                groups.remove(group)
                faults, scores = faults | group[0], scores + group[1]
            groups.append((faults, scores))
        for _, scores in groups:
            # Halves round to even, which treats the two bots alike.
            samples[round(sum(scores) / len(scores))] += 1
        return cls(wins, draws, losses, tuple(samples))

    def __add__(self, other: Tally) -> Tally:
        return Tally(
            self.wins + other.wins,
            self.draws + other.draws,
            self.losses + other.losses,
            tuple(a + b for a, b in zip(self.samples, other.samples, strict=True)),
        )

    def reversed(self) -> Tally:
        """From the second bot's side."""
        return Tally(self.losses, self.draws, self.wins, self.samples[::-1])

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        """The share of the points; a draw is half a win."""
        return (self.wins + self.draws / 2) / self.games if self.games else 0.5

    def elo_difference(self) -> tuple[float, float, float]:
        """How much stronger the first bot is, and the low and high ends of a 95% interval."""
        return elo_interval(self.score, list(zip(self.samples, PAIR_SCORES, strict=True)))


def elo_of(score: float) -> float:
    return ELO_PER_LOGIT * math.log(score / (1 - score))


def settled(mean: float, count: int) -> float:
    """A mean score, with the pseudo-pair added. A mean of estimates may lie beyond 0 or 1."""
    return (min(max(mean, 0), 1) * count + PSEUDO_PAIRS / 2) / (count + PSEUDO_PAIRS)


def elo_interval(mean: float, samples: Sequence[tuple[int, float]]) -> tuple[float, float, float]:
    """A lead in Elo and its 95% interval. Each of the samples' scores comes after its count."""
    count = sum(n for n, _ in samples)
    score = settled(mean, count)
    spread = sum(n * (x - score) ** 2 for n, x in samples)
    spread += PSEUDO_PAIRS * (score**2 + (1 - score) ** 2) / 2
    margin = Z_95 * ELO_PER_LOGIT * math.sqrt(spread) / (count + PSEUDO_PAIRS) / score / (1 - score)
    return elo_of(score), elo_of(score) - margin, elo_of(score) + margin
