"""What is fixed for a match before it starts."""

import secrets
from dataclasses import dataclass, field
from typing import Final

from spades_arena.errors import UsageError
from spades_engine import Rules
from spades_protocol.constants import MAX_DECISIONS

RATED_TABLES: Final = 32
"""A crash forfeits the games in progress, so this bounds what one crash can cost."""
MAX_PAIRS: Final = 1_000_000


@dataclass(frozen=True)
class Clock:
    """Milliseconds of CPU or idle time: for a decision, in reserve for a table, and to start."""

    decision_ms: int = 50
    reserve_ms: int = 2000
    startup_ms: int = 10_000

    def __post_init__(self) -> None:
        check_count("decision_ms", self.decision_ms, 1, 3_600_000)
        check_count("reserve_ms", self.reserve_ms, 0, 3_600_000)
        check_count("startup_ms", self.startup_ms, 1, 3_600_000)


@dataclass(frozen=True)
class MatchSettings:
    pairs: int
    rules: Rules = field(default_factory=Rules)
    seed: str = field(default_factory=lambda: secrets.token_hex(16))
    tables: int = RATED_TABLES
    clock: Clock = field(default_factory=Clock)
    match_id: int | None = None
    fresh_deals: bool = False
    """Whether a pair's second game has deals of its own, as training data should."""

    def __post_init__(self) -> None:
        check_count("pairs", self.pairs, 1, MAX_PAIRS)
        check_count("tables", self.tables, 1, MAX_DECISIONS)
        # An empty table would still add to the reserve.
        object.__setattr__(self, "tables", min(self.tables, self.pairs))


def check_count(name: str, value: int, low: int, high: int) -> None:
    if type(value) is not int or not low <= value <= high:
        raise UsageError(f"{name} must be a whole number from {low} to {high:,}, not {value!r}.")
