"""Measuring a process and its descendants from outside, without control groups."""

import time
from collections.abc import Iterator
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
        return {thread: int(text.split()[1]) / 1e9 for thread, text in self._threads("schedstat")}

    def is_runnable(self) -> bool:
        """Whether any thread has a processor or is waiting for one."""
        return any(text.rpartition(b") ")[2][:1] == b"R" for _, text in self._threads("stat"))

    def _threads(self, file: str) -> Iterator[tuple[str, bytes]]:
        for member in self._current():
            with suppress(OSError):
                for thread in Path(f"/proc/{member.pid}/task").iterdir():
                    with suppress(OSError):
                        yield thread.name, (thread / file).read_bytes()

    def look_afresh(self) -> None:
        """Have the next measure include children that have only just started."""
        self._scanned = -_RESCAN_SECONDS

    def signal_pythons(self, number: int) -> bool:
        """Whether there was any to send it to."""
        self.look_afresh()
        sent = False
        for member in self._current():
            with suppress(psutil.Error):
                if member.name().lower().startswith("python"):
                    member.send_signal(number)
                    sent = True
        return sent

    def kill(self) -> None:
        self.look_afresh()
        for member in self._current():
            with suppress(psutil.Error):
                member.kill()
