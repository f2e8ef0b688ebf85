"""A running bot, and what starts one."""

from __future__ import annotations

import signal
import subprocess
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol, TypeAlias

from spades_arena.errors import HostError

from .output import Output
from .process_tree import ProcessTree
from .program import Limits, Program

OutputListener: TypeAlias = Callable[[bytes], None]


class NotInstalledError(HostError):
    """The machine lacks a program or a library that the sandbox needs."""


@dataclass(frozen=True)
class Isolation:
    """What is in force. Every replay records it."""

    sandbox: bool = False
    seccomp: bool = False
    memory: Literal["cgroup", "watched", "none"] = "none"
    tasks: Literal["cgroup", "rlimit", "none"] = "none"
    cpu: Literal["cgroup", "sampled"] = "sampled"
    frozen_off_turn: bool = False


class Launcher(Protocol):
    """A sandboxed bot dials a socket file, and any other a port on the loopback."""

    limits: Limits
    isolation: Isolation

    def launch(
        self,
        program: Program,
        address: Path | str,
        listener: OutputListener | None = None,
        *,
        stdin: int = subprocess.DEVNULL,
    ) -> BotProcess: ...


class BotProcess:
    """As it stands, a process with no sandbox around it."""

    def __init__(self, child: subprocess.Popen[bytes], listener: OutputListener | None) -> None:
        assert child.stdout is not None
        self._child = child
        self.tree = ProcessTree(child.pid)
        self.output = Output(child.stdout, listener)

    def cpu_seconds(self) -> float:
        return self.tree.cpu_seconds()

    def set_frozen(self, frozen: bool) -> None:
        """Only a sandbox can be frozen."""

    def has_ended(self, within: float = 0) -> bool:
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(within)
        return self._child.returncode is not None

    def ending(self) -> str:
        """How it ended, as in "exited with status 3". Raises `HostError` if the host did it."""
        return describe_status(self._child.returncode)

    def kill(self) -> None:
        """End it and all that it started, and free what it held."""
        self.tree.kill()
        self._child.wait()


def passed_on(status: int) -> int:
    """Bubblewrap, like a shell, tells of a signal by adding 128 to it."""
    return 128 - status if 128 < status < 160 else status


def describe_status(status: int) -> str:
    with suppress(ValueError):
        return f"was killed by signal {signal.Signals(-status).name}"
    return f"exited with status {status}"
