"""The record of which of a team's entries were dropped."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Any, Final

from .allowance import Entry

GAMES_LISTED: Final = 2000
"""What later games lose is only counted, so that this record is bounded too."""

_STEPS: Final = 15


class Gaps:
    def __init__(self) -> None:
        self._counts: Counter[tuple[str, str]] = Counter()
        self._decisions: dict[tuple[str, str, int], int] = {}
        """By seat, section and game: a bit for each step of each hand."""

    def add(self, section: str, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self._counts[entry.seat, section] += 1
            if entry.decision is not None and entry.game <= GAMES_LISTED:
                hand, step = entry.decision
                self._mark((entry.seat, section, entry.game), 1 << ((hand - 1) * _STEPS + step))

    def merge(self, other: Gaps) -> None:
        self._counts += other._counts
        for key, bits in other._decisions.items():
            self._mark(key, bits)

    def _mark(self, key: tuple[str, str, int], bits: int) -> None:
        self._decisions[key] = self._decisions.get(key, 0) | bits

    def encode(self, last_game: int) -> dict[str, Any]:
        """Every seat is listed, so that a reader who is given only some knows theirs lost none."""
        if not self._counts:
            return {}
        totals: Counter[str] = Counter()
        seats: dict[str, dict[str, Any]] = {
            seat: {"seat": seat, "dropped": {}, "through": GAMES_LISTED} for seat in "NESW"
        }
        for (seat, section), count in sorted(self._counts.items()):
            totals[section] += count
            seats[seat]["dropped"][section] = count
        for (seat, section, game), bits in sorted(self._decisions.items()):
            if game <= last_game:
                seats[seat].setdefault(section, {})[str(game)] = [
                    (bits >> start) % 2**_STEPS for start in range(0, bits.bit_length(), _STEPS)
                ]
        return {"dropped": dict(totals), "gaps": list(seats.values())}
