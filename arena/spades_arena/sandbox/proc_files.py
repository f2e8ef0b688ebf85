"""What a seat may read in /proc, where its partner could move any of the host's counters.

Mounts cannot hide them all, since each new process brings its own `net` and `smaps`. So Landlock
refuses every file there but some fixed stand-ins, and a few about the bot's first process. Links
such as /proc/self/exe and /dev/stdout still work for every process.
"""

import ctypes
import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Final

from .program import Limits

_OWN: Final = "auxv cgroup cmdline comm limits maps mountinfo mounts stat statm status"
_CREATE_RULESET: Final = 444  # Landlock's three calls have these numbers on every processor.

# Landlock forbids mounting, so it has to be applied from inside. This runs at every start, and so
# imports little. A rule in /proc lasts only while its file is cached, so those stay open.
_RESTRICT: Final = f"""
import _ctypes, _signal, posix, sys
from _struct import pack
READ, MOVE = 1 << 2, 1 << 13
syscall = _ctypes.dlsym(_ctypes.dlopen(None), "syscall")
def call(*arguments):
    if (result := _ctypes.call_function(syscall, arguments)) < 0:
        sys.exit("Landlock could not close /proc.")
    return result
rules = call({_CREATE_RULESET}, pack("Q", READ | MOVE), 8, 0)
def allow(path, rights):
    file = posix.open(path, posix.O_PATH)
    call({_CREATE_RULESET + 1}, rules, 1, pack("=Qi", rights, file), 0)
    return file
for entry in posix.scandir("/"):
    if entry.name != "proc" and not entry.is_symlink():
        allow(entry.path, READ | MOVE if entry.is_dir() else READ)
for name in sys.argv[1].split():
    allow("/proc/" + name, READ)
for name in "{_OWN}".split():
    try:
        posix.dup2(file := allow("/proc/self/" + name, READ), file + 64)
    except FileNotFoundError:
        pass
call({_CREATE_RULESET + 2}, rules, 0)
for ignored_by_python in (_signal.SIGPIPE, _signal.SIGXFSZ):
    _signal.signal(ignored_by_python, _signal.SIG_DFL)
posix.execv(sys.argv[2], sys.argv[2:])
"""


@cache
def has_landlock() -> bool:
    """Its first version, before Linux 5.19, would stop a bot moving a file between folders."""
    return int(ctypes.CDLL(None).syscall(_CREATE_RULESET, None, 0, 1)) >= 2


@cache
def stand_ins(limits: Limits) -> dict[str, str]:
    """The files that runtimes and common libraries read, for an idle machine of the bot's size."""
    memory = dict.fromkeys(("MemTotal", "MemFree", "MemAvailable"), limits.memory_mb * 1024)
    memory |= dict.fromkeys("Buffers Cached Active Inactive SwapTotal SwapFree Shmem".split(), 0)
    processors = ("", *range(os.cpu_count() or 1))
    files = {
        "meminfo": "".join(f"{name + ':':<16}{size:>8} kB\n" for name, size in memory.items()),
        "stat": "".join(f"cpu{number} 100 0 100 100 0 0 0 0 0 0\n" for number in processors)
        + "intr 0\nctxt 0\nbtime 1700000000\nprocesses 1\nprocs_running 1\nsoftirq 0\n",
        "vmstat": "pswpin 0\npswpout 0\n",
        "loadavg": "0.00 0.00 0.00 1/1 1\n",
        "uptime": "1000.00 1000.00\n",
    }
    for name in ("cpuinfo", "version", "filesystems"):
        files[name] = Path("/proc", name).read_text()
    return files


def restricting(limits: Limits) -> list[str]:
    """The start of a command, which goes on with a program's whole path."""
    return ["python", "-I", "-S", "-c", _RESTRICT, " ".join(stand_ins(limits))]


def masks(limits: Limits) -> Iterator[str]:
    """Arguments for bubblewrap that hide what they can, for a kernel with no Landlock."""
    for path in Path("/proc").iterdir():
        if path.name.isdigit() or path.is_symlink() or path.name in stand_ins(limits):
            continue
        if path.is_dir():
            yield from ("--tmpfs", str(path), "--remount-ro", str(path))
        else:
            yield from ("--ro-bind", "/dev/null", str(path))
