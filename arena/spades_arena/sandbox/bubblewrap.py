"""Starting a bot inside bubblewrap.

A sandbox is three processes. The outer `bwrap` is the referee's child. It starts the inner `bwrap`
as process 1 of new namespaces, and when that ends the kernel kills all else in them. The inner one
starts the bot, through `setpriv` under root, the script in `proc_files`, and `prlimit`.

The outer one reads its arguments from a pipe, so it waits while it is put in its control group,
and host paths stay out of /proc/1/cmdline. It dies with the thread that started it, which must
therefore outlive the bot.
"""

import ctypes
import json
import os
import secrets
import shutil
import subprocess
import tempfile
import threading
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO, Final

import psutil

from spades_arena.errors import HostError
from spades_protocol.constants import ADDRESS_VARIABLE

from . import mounts, proc_files
from .bubblewrap_version import can_size_tmp
from .cgroups import ControlGroup
from .hierarchies import find_hierarchies
from .process import (
    BotProcess,
    Isolation,
    NotInstalledError,
    OutputListener,
    describe_status,
    passed_on,
)
from .program import Limits, Program, java_memory, with_runtime_options
from .seccomp import filter_program, seat_filter
from .stopping import ProcessGroup

_NAMESPACES: Final = ("ipc", "pid", "net", "uts", "cgroup-try")
_PR_SET_CHILD_SUBREAPER: Final = 36
_NOBODY: Final = 65534
_SPARE_USERS: Final = range(0x70000000, 0x7FF00000)  # Neither systemd nor distributions use these.
_MEGABYTE: Final = 1024 * 1024
_ANY_SOCKET: Final = "the socket's folder"


class Bubblewrap:
    def __init__(self, limits: Limits | None = None, private: Iterable[Path] = ()) -> None:
        bwrap = shutil.which("bwrap")
        if bwrap is None:
            raise NotInstalledError("bubblewrap is not installed.")
        for tool in ("prlimit", "setpriv") if os.geteuid() == 0 else ("prlimit",):
            if shutil.which(tool, path=mounts.ENVIRONMENT["PATH"]) is None:
                raise NotInstalledError(f"{tool}, from util-linux, is not installed.")
        self._bwrap = bwrap
        self._prlimit = str(shutil.which("prlimit", path=mounts.ENVIRONMENT["PATH"]))
        self._filter = filter_program()
        self._private = tuple(private)
        self._mounts: dict[Program, list[str]] = {}
        self._hierarchies = found = find_hierarchies()
        self.limits = limits or Limits()
        self.isolation = Isolation(
            sandbox=True,
            seccomp=True,
            memory="cgroup" if found.has("memory") else "watched",
            tasks="cgroup" if found.has("pids") else "rlimit",
            cpu="cgroup" if found.counts_cpu else "sampled",
            frozen_off_turn=True,
        )

    def launch(
        self,
        program: Program,
        address: Path | str,
        listener: OutputListener | None = None,
        *,
        stdin: int = subprocess.DEVNULL,
    ) -> BotProcess:
        adopt_orphans()
        arguments = self._arguments(program, Path(address))
        try:
            with ExitStack() as undo, ExitStack() as files:
                passed = []
                for before, data, after in self._data(program):
                    passed.append(descriptor_of(data, files))
                    arguments += [*before, str(passed[-1]), *after]
                group = ControlGroup(self._hierarchies, self.limits)
                undo.callback(group.remove)
                status = undo.enter_context(tempfile.TemporaryFile())
                arguments += ["--json-status-fd", str(status.fileno())]

                reading, writing = os.pipe()
                # A bubblewrap that gives up at once has said why, and `ending` will pass that on.
                with (
                    suppress(BrokenPipeError, ProcessLookupError),
                    os.fdopen(writing, "wb") as pipe,
                ):
                    with os.fdopen(reading, "rb"):
                        child = subprocess.Popen(
                            [self._bwrap, "--args", str(reading), "--", *self._command(program)],
                            env={},  # With --clearenv alone it would show in /proc/1/environ.
                            stdin=stdin,
                            stdout=subprocess.PIPE,
                            stderr=subprocess.STDOUT,
                            pass_fds=(reading, status.fileno(), *passed),
                            start_new_session=True,
                        )
                    assert child.stdout is not None
                    # Or a bot that is another user could not open /dev/stderr. It comes before
                    # the pipe has a reader, which closes it if bubblewrap gives up.
                    os.fchmod(child.stdout.fileno(), 0o666)
                    process = _Sandboxed(child, listener, group, status, self.limits)
                    undo.pop_all()
                    undo.callback(process.kill)
                    group.add(child.pid)
                    pipe.write(b"".join(os.fsencode(word) + b"\0" for word in arguments))
                undo.pop_all()
        except OSError as error:
            raise HostError(f"The sandbox could not be started: {error}") from error
        if self.isolation.memory == "watched":
            threading.Thread(target=process.watch_memory, daemon=True).start()
        if not can_size_tmp():
            threading.Thread(target=process.watch_files, daemon=True).start()
        return process

    def _data(self, program: Program) -> Iterator[tuple[list[str], bytes, list[str]]]:
        """What bubblewrap reads from descriptors, each with the arguments around its number."""
        yield ["--add-seccomp-fd"], self._filter, []
        if program.has_partner:
            by_signal = self._hierarchies.unified is None
            yield ["--add-seccomp-fd"], seat_filter(is_stopped_by_signal=by_signal), []
            for name, text in proc_files.stand_ins(self.limits).items():
                yield ["--perms", "0444", "--ro-bind-data"], text.encode(), [f"/proc/{name}"]

    def _arguments(self, program: Program, socket: Path) -> list[str]:
        arguments = ["--die-with-parent", "--new-session"]
        arguments += [f"--unshare-{kind}" for kind in _NAMESPACES]
        arguments += ["--hostname", "arena", "--cap-drop", "ALL"]
        if os.geteuid() == 0:
            for needed_by_setpriv in ("CAP_SETUID", "CAP_SETGID", "CAP_SETPCAP"):
                arguments += ["--cap-add", needed_by_setpriv]
        else:
            arguments += ["--unshare-user", "--uid", str(_NOBODY), "--gid", str(_NOBODY)]
        address = {ADDRESS_VARIABLE: f"unix://{mounts.SOCKET_FOLDER}/{socket.name}"}
        for name, value in (program.environment() | mounts.ENVIRONMENT | address).items():
            arguments += ["--setenv", name, value]
        if program.has_partner and program.command[0] != "java":  # Its script may start Java.
            arguments += ["--setenv", "JAVA_TOOL_OPTIONS", java_memory(self.limits)]
        # Working these out takes longer than starting the sandbox, and only the socket differs.
        if program not in self._mounts:
            found = mounts.mount_arguments(program, Path(_ANY_SOCKET), self.limits, self._private)
            self._mounts[program] = list(found)
            if program.has_partner and not proc_files.has_landlock():
                self._mounts[program] += proc_files.masks(self.limits)
        own = {_ANY_SOCKET: str(socket.parent)}
        return [*arguments, *(own.get(word, word) for word in self._mounts[program])]

    def _command(self, program: Program) -> list[str]:
        command = becoming(spare_user()) if os.geteuid() == 0 else []
        if program.has_partner and proc_files.has_landlock():
            command += proc_files.restricting(self.limits)
        command += [self._prlimit, "--core=0", f"--nofile={self.limits.open_files}"]
        if self.isolation.tasks == "rlimit":
            command.append(f"--nproc={self.limits.tasks}")
        if not can_size_tmp():
            command.append(f"--fsize={self.limits.tmp_mb * _MEGABYTE}")
        if self.isolation.memory == "watched":
            # A backstop for a burst between two looks. Runtimes map far more than they touch.
            command.append(f"--data={4 * self.limits.memory_mb * _MEGABYTE}")
        return [*command, "--", *with_runtime_options(program.command, self.limits)]


def adopt_orphans() -> None:
    """The inner bwrap outlives the outer by a moment.

    This makes it ours to reap, where a container's first process might leave it a zombie for ever.
    """
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def end_orphan(inner: int) -> None:
    """When this returns, nothing is left in the inner bwrap's namespaces."""
    with suppress(psutil.Error, ChildProcessError):
        orphan = psutil.Process(inner)
        if orphan.ppid() == os.getpid():
            orphan.kill()
            os.waitpid(inner, 0)


def descriptor_of(data: bytes, files: ExitStack) -> int:
    descriptor = os.memfd_create("arena")
    files.callback(os.close, descriptor)
    os.pwrite(descriptor, data, 0)
    return descriptor


def becoming(user: int) -> list[str]:
    """Under root, bubblewrap's --uid would leave its command root on the host."""
    command = ["setpriv", f"--reuid={user}", f"--regid={user}", "--clear-groups"]
    return [*command, "--inh-caps=-all", "--bounding-set=-all", "--no-new-privs", "--"]


def spare_user() -> int:
    """A user for this sandbox alone, so that it shares no per-user quota with another."""
    user = secrets.choice(_SPARE_USERS)
    for line in Path("/proc/self/uid_map").read_text().splitlines():
        first, _, count = map(int, line.split())
        if first <= user < first + count:
            return user
    return _NOBODY


class _Sandboxed(BotProcess):
    def __init__(
        self,
        child: subprocess.Popen[bytes],
        listener: OutputListener | None,
        group: ControlGroup,
        status: IO[bytes],
        limits: Limits,
    ) -> None:
        super().__init__(child, listener)
        self._group = group
        self._processes: ProcessGroup | None = None
        self._status = status
        self._limits = limits
        self._seen_over_memory = False
        self._overfull = ""
        self._killed = threading.Event()

    def cpu_seconds(self) -> float:
        counted = self._group.cpu_seconds()
        return super().cpu_seconds() if counted is None else counted

    def set_frozen(self, frozen: bool) -> None:
        if self._group.can_freeze:
            self._group.set_frozen(frozen)
        elif self._child.poll() is None:  # Once it has ended, its number may be another's.
            if self._processes is None and (inner := self._reported("child-pid")):
                self._processes = ProcessGroup(inner)
            if self._processes:
                self._processes.set_frozen(frozen)

    def watch_memory(self) -> None:
        while not self._killed.wait(0.05):
            if self.tree.resident_bytes() > self._limits.memory_mb * _MEGABYTE:
                self._seen_over_memory = True
                self._child.kill()

    def watch_files(self) -> None:
        root = None
        while not self._killed.wait(0.05):
            with suppress(OSError, ValueError):  # It has ended.
                if root is None:
                    # Until it has moved into its own root, these would be the host's folders.
                    inner = Path(f"/proc/{self._reported('child-pid')}/root")
                    root = inner if inner.joinpath(mounts.SOCKET_FOLDER[1:]).exists() else None
                    continue
                for folder, megabytes in mounts.writable_folders(self._limits).items():
                    if shutil.disk_usage(root / folder[1:]).used > megabytes * _MEGABYTE:
                        self._overfull = f"more than {megabytes} MB to {folder}"
                        self._child.kill()

    def _reported(self, key: str) -> int | None:
        """Bubblewrap reports `child-pid`, and `exit-code` only if it got as far as the command."""
        for line in os.pread(self._status.fileno(), 4096, 0).splitlines():
            with suppress(ValueError, KeyError):
                return int(json.loads(line)[key])
        return None

    def ending(self) -> str:
        if self._overfull:
            return f"was killed for writing {self._overfull}"
        if self._seen_over_memory or self._group.ran_out_of_memory():
            return f"was killed for using more than {self._limits.memory_mb} MB of memory"
        if self._group.was_sacrificed():
            raise HostError("This machine ran out of memory, and killed a bot within its limit.")
        status = self._reported("exit-code")
        if status is None:
            cause = self.output.text().strip() if self._child.returncode > 0 else ""
            raise HostError(f"The sandbox failed: {cause or f'bubblewrap {super().ending()}'}")
        ending = describe_status(passed_on(status))
        if self._group.ran_out_of_tasks():
            ending += f", after reaching the limit of {self._limits.tasks} processes and threads"
        return ending

    def kill(self) -> None:
        if self._killed.is_set():
            return
        self._killed.set()
        # An inner bwrap that is still being set up does not yet die with its parent, so it must be
        # known by its number before the outer one is killed.
        for _ in range(1000):
            if self._reported("child-pid") is not None or self.has_ended(within=0.005):
                break
        self._child.kill()
        self._child.wait()
        if (inner := self._reported("child-pid")) is not None:
            end_orphan(inner)
        self._group.remove()
        self._status.close()
