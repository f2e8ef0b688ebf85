"""Showing bots' output as it comes, a line at a time."""

import threading
from collections import Counter
from typing import Final, Self

from spades_arena.teams import Team
from spades_engine import Seat

from .output import remark

_LONGEST_LINE: Final = 4096
_MOST_BYTES: Final = 4 * 1024 * 1024
"""For each seat. A terminal is slow, and a bot that waits for it is on the clock."""


class LiveLogs:
    def __init__(self) -> None:
        self._unfinished: dict[tuple[Team, Seat, int], bytes] = {}
        self._shown: Counter[tuple[Team, Seat]] = Counter()
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def show(self, team: Team, seat: Seat, chunk: bytes, core: int = 1) -> None:
        """Each core has a process of its own in the seat, whose lines are kept apart."""
        source, process = (team, seat), (team, seat, core)
        if self._shown[source] > _MOST_BYTES:
            return
        with self._lock:
            self._shown[source] += len(chunk)
            *lines, rest = (self._unfinished.pop(process, b"") + chunk).split(b"\n")
            if self._shown[source] > _MOST_BYTES:
                lines.append(b"(No more of this seat's output is shown.)")
            elif len(rest) > _LONGEST_LINE:
                lines.append(rest)
            elif rest:
                self._unfinished[process] = rest
            _print(team, seat, lines)

    def __exit__(self, *_: object) -> None:
        for (team, seat, _core), rest in self._unfinished.items():
            _print(team, seat, [rest])


def _print(team: Team, seat: Seat, lines: list[bytes]) -> None:
    if lines:
        texts = (line.removesuffix(b"\r").decode(errors="replace") for line in lines)
        remark("\n".join(f"[{seat} {team}] {text}" for text in texts))
