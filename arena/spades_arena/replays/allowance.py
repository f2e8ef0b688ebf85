"""One bot's entries of one kind, cut down evenly over its games to fit a number of bytes.

Entries are ranked by how much their bot had already written in their game, and the first that does
not fit ends the list. So every game keeps its beginning, and a quiet game's room goes to the
others. A rank depends on nothing outside its game, so the outcome is the same in whatever order
entries come, and however they were split between cores.
"""

from __future__ import annotations

from collections.abc import Iterator
from heapq import heappop, heappush
from typing import NamedTuple


class Entry(NamedTuple):
    offset: int
    """The bytes that its bot had written before it in this game."""
    game: int
    serial: int
    """Its place among all that was written in the game."""
    seat: str
    decision: tuple[int, int] | None
    """Its hand and step. A log has none."""
    json: bytes

    @property
    def size(self) -> int:
        return len(self.json) + 1


class Allowance:
    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._used = 0
        self._last_first: list[tuple[int, int, Entry]] = []
        self._cut: Entry | None = None

    def __iter__(self) -> Iterator[Entry]:
        return (entry for _, _, entry in self._last_first)

    def add(self, entry: Entry) -> list[Entry]:
        """Returns the entries that no longer fit, which may include this one."""
        if self._cut is not None and entry >= self._cut:
            return [entry]
        heappush(self._last_first, (-entry.offset, -entry.game, entry))
        self._used += entry.size
        dropped = []
        while self._used > self._limit:
            self._cut = self._pop()
            dropped.append(self._cut)
        return dropped

    def merge(self, other: Allowance) -> list[Entry]:
        """Returns the entries of either that no longer fit."""
        dropped = []
        if other._cut is not None and (self._cut is None or other._cut < self._cut):
            self._cut = other._cut
            while self._last_first and self._last_first[0][2] >= self._cut:
                dropped.append(self._pop())
        return dropped + [lost for entry in other for lost in self.add(entry)]

    def _pop(self) -> Entry:
        _, _, entry = heappop(self._last_first)
        self._used -= entry.size
        return entry
