"""Keeping a server's parts running, and making sure that none outlives it."""

import ctypes
import os
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Final, Self

import psutil

from spades_arena.errors import HostError
from spades_arena.sandbox.process import describe_status

_PR_SET_PDEATHSIG: Final = 1
_PR_SET_CHILD_SUBREAPER: Final = 36
_STOP_SECONDS: Final = 8
_LONGEST_PAUSE: Final = 15
_prctl: Final = ctypes.CDLL(None).prctl


def end_with_parent(how: signal.Signals = signal.SIGTERM) -> None:
    """Even after a `kill -9` of it."""
    _prctl(_PR_SET_PDEATHSIG, how, 0, 0, 0)


@dataclass
class _Part:
    name: str
    command: Sequence[str]
    descriptors: Sequence[int]
    child: subprocess.Popen[bytes] | None = None
    started: float = 0
    pause: float = 0
    """Before the next start. It grows while the part keeps ending soon after starting."""
    due: float = 0


class Supervisor:
    """Each part has a session of its own, so Ctrl-C reaches only this process, which stops them."""

    def __init__(self, environment: Mapping[str, str]) -> None:
        self.stopping = False
        self._environment = environment
        self._parts: list[_Part] = []

    def __enter__(self) -> Self:
        # What a killed part leaves behind becomes this process's to end and to reap.
        _prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
                signal.signal(number, lambda *_: setattr(self, "stopping", True))
        return self

    def _spawn(self, command: Sequence[str], descriptors: Sequence[int]) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            command,
            env=self._environment,
            stdin=subprocess.DEVNULL,
            pass_fds=descriptors,
            start_new_session=True,
            preexec_fn=end_with_parent,
        )

    def run_once(self, name: str, command: Sequence[str]) -> None:
        child = self._spawn(command, ())
        while child.poll() is None and not self.stopping:
            time.sleep(0.02)
        if child.returncode:
            raise HostError(f"The {name} {describe_status(child.returncode)}; the cause is above.")

    def keep_running(self, name: str, command: Sequence[str], *descriptors: int) -> None:
        self._parts.append(_Part(name, command, descriptors))

    def tend(self) -> None:
        """Start what is due, and reap what has ended."""
        now = time.monotonic()
        for part in self._parts:
            if part.child is not None and part.child.poll() is not None:
                quick = now - part.started < _LONGEST_PAUSE
                part.pause = min(2 * part.pause + 0.5, _LONGEST_PAUSE) if quick else 0
                part.due = now + part.pause
                ending = describe_status(part.child.returncode)
                print(f"The {part.name} {ending}, and will start again.", file=sys.stderr)
                part.child = None
            if part.child is None and now >= part.due and not self.stopping:
                part.child, part.started = self._spawn(part.command, part.descriptors), now
        own = {part.child.pid for part in self._parts if part.child}
        with suppress(ChildProcessError):
            ended = os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
            if ended is not None and ended.si_pid not in own:
                os.waitpid(ended.si_pid, 0)

    def __exit__(self, *_: object) -> None:
        me = psutil.Process()
        for child in me.children():
            with suppress(psutil.Error):
                child.terminate()
        psutil.wait_procs(me.children(), timeout=_STOP_SECONDS)
        deadline = time.monotonic() + _STOP_SECONDS
        while (left := me.children(recursive=True)) and time.monotonic() < deadline:
            for process in left:
                with suppress(psutil.Error):
                    process.kill()
            psutil.wait_procs(left, timeout=0.2)
