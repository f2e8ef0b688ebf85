"""Measuring a process and its descendants from outside, without control groups."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Final, NamedTuple

import psutil

_RESCAN_SECONDS: Final = 0.25
SHOWS_THREADS: Final = Path("/proc/self/task").exists()
_SHOWS_CHILDREN: Final = Path("/proc/thread-self/children").exists()


class Activity(NamedTuple):
    seconds: float
    """On a processor, or waiting for one."""
    turns: int
    """How often it has been given one."""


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

    def is_runnable(self) -> bool:
        """Whether any thread has a processor, or waits for one or for a disk. Only Linux tells."""
        return any(map(_wants_to_run, self._threads()))

    def is_asleep(self) -> bool:
        """Not while a thread of the caller's process is ready: it may hold a message for it."""
        own = f"/{threading.get_native_id()}"
        ours = (each for each in _threads_of(os.getpid()) if not each.endswith(own))
        # The second look is for work that was handed on during the first.
        return not (self.is_runnable() or any(map(_wants_to_run, ours)) or self.is_runnable())

    def activity(self) -> dict[str, Activity]:
        """By thread. It is empty while a disk is awaited, since the counters leave that out."""
        found = {}
        for thread in () if _a_disk_is_awaited() else self._threads():
            with suppress(ValueError):
                running, waiting, turns = map(int, _read(thread, "schedstat").split())
                found[thread] = Activity((running + waiting) / 1e9, turns)
        return found

    def _threads(self) -> Iterator[str]:
        pids = [member.pid for member in (self._members if _SHOWS_CHILDREN else self._current())]
        for pid in pids:
            for thread in _threads_of(pid):
                yield thread
                # A child that was started a moment ago may be the one at work.
                pids += {int(child) for child in _read(thread, "children").split()} - {*pids}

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


def _threads_of(pid: int) -> list[str]:
    """Their folders, as text: making a `Path` takes longer than reading the file."""
    folder = f"/proc/{pid}/task"
    with suppress(OSError), os.scandir(folder) as threads:
        return [thread.path for thread in threads]
    return []


def _wants_to_run(thread: str) -> bool:
    state = _read(thread, "stat").rpartition(b") ")[2][:1]
    # A thread can put itself in state D, with vfork. Then the machine has none that awaits a disk.
    return state == b"R" or (state == b"D" and _a_disk_is_awaited())


def _a_disk_is_awaited() -> bool:
    return b"procs_blocked 0" not in _read("/proc", "stat")


def _read(folder: str, name: str) -> bytes:
    with suppress(OSError), open(f"{folder}/{name}", "rb", buffering=0) as file:  # noqa: PTH123
        return file.read()
    return b""
