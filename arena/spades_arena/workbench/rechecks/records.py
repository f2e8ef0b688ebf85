"""What a recheck found, and how much of a worker's time one may have."""

from dataclasses import dataclass
from typing import Final

_FIRST_SHARE: Final = 0.22
"""Of a match's CPU time, for all its uploads together, while nothing is known of them."""
_LEAST_PART: Final = 0.2
"""Of that. A bot might begin to signal at any time."""
_ENOUGH_TO_REPEAT: Final = 500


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


def ladder_share(uploads: int, wealth: float, decisions: int, differences: int) -> float:
    """It follows the version's evidence so far, which for an honest bot soon falls."""
    is_repeatable = decisions >= _ENOUGH_TO_REPEAT and not differences
    part = _LEAST_PART if is_repeatable else max(_LEAST_PART, wealth, wealth**2)
    return min(_FIRST_SHARE / uploads * part, 1)
