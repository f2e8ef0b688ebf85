"""Measuring a process and its descendants from outside, without control groups."""

import time
from contextlib import suppress
from pathlib import Path
from typing import Final

import psutil

_RESCAN_SECONDS: Final = 0.25


class ProcessTree:
    def __init__(self, pid: int) -> None:
        self._root = psutil.Process(pid)
        self._members = [self._root]
        self._scanned = -_RESCAN_SECONDS
        self._cpu_seconds = 0.0

    def _current(self) -> list[psutil.Process]:
        """Finding children reads the whole process table, so it is not done at every request."""
        if time.monotonic() - self._scanned >= _RESCAN_SECONDS:
            found = [member for member in self._members if member.is_running()]
            with suppress(psutil.Error):
                found += self._root.children(recursive=True)
            self._members, self._scanned = list(dict.fromkeys(found)), time.monotonic()
        return self._members

    def cpu_seconds(self) -> float:
        total = 0.0
        for member in self._current():
            with suppress(psutil.Error):
                total += sum(member.cpu_times()[:4])  # Its own, and its reaped children's.
        self._cpu_seconds = max(self._cpu_seconds, total)
        return self._cpu_seconds

    def resident_bytes(self) -> int:
        total = 0
        for member in self._current():
            with suppress(psutil.Error):
                total += member.memory_info().rss
        return total

    def run_queue_delays(self) -> dict[str, float]:
        """For each thread, the seconds it has been ready with no processor. Only Linux tells."""
        delays = {}
        for member in self._current():
            with suppress(OSError, IndexError):
                for thread in Path(f"/proc/{member.pid}/task").iterdir():
                    delays[thread.name] = int((thread / "schedstat").read_text().split()[1]) / 1e9
        return delays

    def kill(self) -> None:
        self._scanned = -_RESCAN_SECONDS
        for member in self._current():
            with suppress(psutil.Error):
                member.kill()
