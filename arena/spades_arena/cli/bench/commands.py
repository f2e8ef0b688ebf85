"""Whole commands, as a user runs them: how long they take, and how much memory."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import Final

import psutil

from spades_arena.errors import HostError

from .measures import Measure, Target

_ARENA: Final = (sys.executable, "-P", "-m", "spades_arena")
_IMPORT_GRPC: Final = (sys.executable, "-P", "-c", "import grpc")


def _run(command: Sequence[str], watch: Callable[[int], None] | None = None) -> bytes:
    """What it printed. `watch` is given the process's id, again and again."""
    with tempfile.TemporaryFile() as printed, tempfile.TemporaryFile() as said:
        with subprocess.Popen(command, stdout=printed, stderr=said) as child:
            try:
                while watch and child.poll() is None:
                    watch(child.pid)
                    time.sleep(0.01)
                child.wait()
            finally:
                child.terminate()
        if child.returncode:
            said.seek(0)
            raise HostError(f"A benchmark's command failed: {said.read().decode(errors='replace')}")
        printed.seek(0)
        return printed.read()


def run_arena(arguments: Sequence[str]) -> bytes:
    return _run((*_ARENA, *arguments))


def command_time(
    name: str, runs: Sequence[Sequence[str]], target: Target, clock: Callable[[], float]
) -> Measure:
    """The median over the runs of `arena`, each of which follows three of the yardstick."""

    def timed(command: Sequence[str]) -> float:
        started = clock()
        _run(command)
        return clock() - started

    yardsticks, times = [], []
    for arguments in runs:
        yardsticks += [timed(_IMPORT_GRPC) for _ in range(3)]
        times.append(timed((*_ARENA, *arguments)))
    grpc, ours = median(yardsticks), median(times)
    summary = f"{ours:.2f} s, {ours / grpc:.1f} x the {grpc:.3f} s of importing grpc"
    return Measure(name, ours / grpc, target, summary, {"arena": ours, "import_grpc": grpc})


def referee_memory(pairs: int, options: Sequence[str], out: Path) -> Measure:
    """Games are cut to three hands, or the long match alone would take minutes."""

    def peak_mb(pairs: int) -> float:
        peak = 0

        def look(pid: int) -> None:
            nonlocal peak
            with suppress(psutil.Error):
                peak = max(peak, psutil.Process(pid).memory_info().rss)

        match = f"play house/random house/random --pairs {pairs} --tables 128 --cores 1"
        _run((*_ARENA, *match.split(), "--set", "max_hands=3", "--out", str(out), *options), look)
        return peak / 2**20

    short, long = peak_mb(pairs), peak_mb(10 * pairs)
    summary = f"{long:.0f} MB for {10 * pairs:,} pairs, {long / short:.2f} x"
    summary += f" the {short:.0f} MB for {pairs:,}"
    figures = {"short_mb": short, "long_mb": long}
    return Measure("memory", long / short, Target.at_most(1.5), summary, figures)
