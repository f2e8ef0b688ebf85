"""Freezing a sandbox by signals, where no control group can.

Its filter keeps all its processes in one process group, and leaves them no way to send SIGCONT.
The kernel signals a group in one step, which no fork can slip past.
"""

import ctypes
import os
import signal
from contextlib import suppress

import psutil


class ProcessGroup:
    def __init__(self, leader: int) -> None:
        """`leader` is the sandbox's first process, by its number out here."""
        self._leader = leader
        self._tgkill = ctypes.PyDLL(None).tgkill
        self._listing: list[str] = []
        self._members: list[int] = []

    def set_frozen(self, frozen: bool) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self._leader, signal.SIGSTOP if frozen else signal.SIGCONT)
            if frozen:
                self._stop_each_thread()

    def _stop_each_thread(self) -> None:
        """One thread is told to stop the rest, and it may be out of reach, as in `vfork`."""
        for pid in self._current():
            with suppress(OSError):
                if len(threads := os.listdir(f"/proc/{pid}/task")) > 1:  # noqa: PTH208
                    for thread in threads:
                        self._tgkill(pid, int(thread), signal.SIGSTOP)

    def _current(self) -> list[int]:
        """The sandbox's own list is short, so the host's is read only when that has changed."""
        listing = []
        with suppress(OSError):
            listing = os.listdir(f"/proc/{self._leader}/root/proc")  # noqa: PTH208
        if not listing or listing != self._listing or not all(map(self._holds, self._members)):
            self._listing, self._members = listing, list(filter(self._holds, psutil.pids()))
        return self._members

    def _holds(self, pid: int) -> bool:
        try:
            return pid != self._leader and os.getpgid(pid) == self._leader
        except OSError:
            return False
