"""One line of the report."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Target:
    limit: float
    is_floor: bool
    text: str

    @classmethod
    def at_least_one_in(cls, parts: int) -> "Target":
        return cls(1 / parts, True, "at least 1 x" if parts == 1 else f"at least 1/{parts}")

    @classmethod
    def at_most(cls, limit: float, unit: str = "x") -> "Target":
        return cls(limit, False, f"at most {limit:g} {unit}")


@dataclass(frozen=True)
class Measure:
    """`value` is what the target applies to. It is None where the yardstick is not installed."""

    name: str
    value: float | None
    target: Target | None
    summary: str
    figures: Mapping[str, float]

    @property
    def met(self) -> bool | None:
        if self.value is None or self.target is None:
            return None
        limit = self.target.limit
        return self.value >= limit if self.target.is_floor else self.value <= limit
