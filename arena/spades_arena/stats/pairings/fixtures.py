"""A fixture: one meeting of two entrants in a tournament. Entrants are known by seed, from 1."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum


class Partners(StrEnum):
    CHOSEN = "chosen"
    DRAWN = "drawn"


class Format(StrEnum):
    ROUND_ROBIN = "round-robin"
    SWISS = "swiss"
    SINGLE_ELIMINATION = "single-elimination"
    DOUBLE_ELIMINATION = "double-elimination"

    @property
    def is_knockout(self) -> bool:
        return self in (Format.SINGLE_ELIMINATION, Format.DOUBLE_ELIMINATION)


@dataclass(frozen=True, slots=True)
class Fixture:
    """`first` is the higher seed, which is the lower number. With no `second`, it has a bye."""

    round: int
    slot: int
    """Tells it from the round's other fixtures."""
    first: int
    second: int | None

    @classmethod
    def of(cls, round: int, slot: int, *seeds: int | None) -> "Fixture":
        first, *rest = sorted(seed for seed in seeds if seed is not None)
        return cls(round, slot, first, rest[0] if rest else None)


@dataclass(frozen=True, slots=True)
class FixtureResult:
    """The games are counted from the side of the fixture's `first`."""

    fixture: Fixture
    wins: int = 0
    draws: int = 0
    losses: int = 0
    absent: Collection[int] = ()
    """The seeds that withdrew before it was decided. They lose it, whatever the games say."""

    @property
    def winner(self) -> int | None:
        """None for a draw, or when both are absent."""
        first, second = self.fixture.first, self.fixture.second
        present = [seed for seed in (first, second) if seed and seed not in self.absent]
        if len(present) < 2:
            return present[0] if present else None
        return None if self.wins == self.losses else first if self.wins > self.losses else second

    @property
    def goes_through(self) -> int:
        """In a knockout, which cannot have a draw."""
        return self.winner or self.fixture.first

    @property
    def beaten(self) -> int | None:
        first, second = self.fixture.first, self.fixture.second
        return second if self.goes_through == first else first

    @property
    def is_level(self) -> bool:
        return self.winner is None and not self.absent

    def points(self, seed: int) -> float:
        return 0.5 if self.is_level else float(self.winner == seed)
