"""What a recheck found, and how much of a worker's time one may have."""

from dataclasses import dataclass
from typing import Final

_LADDER_SHARE: Final = 0.07
"""Of a match's CPU time, for all its uploads together, while nothing is known against them."""


@dataclass(frozen=True)
class Example:
    game: int
    hand: int
    trick: int
    seat: str
    in_the_match: str
    alone: str
    gain: float


@dataclass(frozen=True)
class RecheckResult:
    decisions: int
    """How many were asked again."""
    differences: int
    valued: int
    """How many of those there was time to value."""
    gain: float
    winnings: list[float]
    examples: list[Example]
    """The largest gains."""


def ladder_share(wealth: float, uploads: int) -> float:
    """It grows with the evidence. An honest bot's averages 1 at most, so that costs little."""
    return min(_LADDER_SHARE / uploads * max(wealth, 1), 1)
