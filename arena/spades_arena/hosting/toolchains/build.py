"""Running one build in a sandbox, and watching its limits."""

import pickle
import re
import socket
import tempfile
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path
from typing import IO, Final

from spades_arena.bots.archives.bundle import Bundle
from spades_arena.bots.archives.members import MEGABYTE, ArchiveLimits
from spades_arena.playing.validation.spellings import Spellings
from spades_arena.sandbox import mounts
from spades_arena.sandbox.output import KEPT_BYTES
from spades_arena.sandbox.platforms import Platform
from spades_arena.sandbox.probe import open_sandbox
from spades_arena.sandbox.process import BotProcess, describe_status
from spades_arena.sandbox.program import BuildLimits, Program

from .failures import explain
from .inside import BUILD_FOLDER, TOOLCHAIN_FOLDER, Request
from .languages import LANGUAGES
from .store import Toolchain

_LOOK_SECONDS: Final = 0.25
_TOOLS: Final = Path("/arena/tools")
_NEEDED_INSIDE: Final = ("spades_arena", "packaging", "platformdirs", "psutil", "webencodings")
_START: Final = (
    f"import sys; sys.path.insert(0, '{_TOOLS}')\n"
    "from spades_arena.hosting.toolchains.inside import main; main()"
)


@dataclass(frozen=True)
class BuildResult:
    """Both texts are for the bot's owner alone."""

    log: str
    reason: str = ""
    """Empty if the bot was built."""


@dataclass(frozen=True)
class Build:
    toolchain: Toolchain
    limits: BuildLimits
    archive_limits: ArchiveLimits
    private: tuple[Path, ...]

    def run(
        self,
        source: Bundle,
        out: Path,
        on_log: Callable[[str], None],
        *,
        for_warm_cache: bool = False,
    ) -> BuildResult:
        """Writes the built bot's zip to `out`. `on_log` gets the log so far, as it grows."""
        launcher = open_sandbox(self.limits.of_sandbox(), self.private)
        language = LANGUAGES[self.toolchain.language]
        request = Request(
            *(source.manifest, language, self._environment(), Platform.here()),
            *(self.archive_limits, for_warm_cache),
        )
        most_mb = self.limits.disk_mb if for_warm_cache else self.archive_limits.packed_mb
        log = _LiveLog(on_log)
        ours, theirs = socket.socketpair()
        with tempfile.TemporaryDirectory() as scratch, ours, theirs, out.open("wb") as built:
            program = self._program(source, Path(scratch))
            no_socket = Path(scratch, "empty", "none")
            no_socket.parent.mkdir()
            process = launcher.launch(program, no_socket, log.add, stdin=theirs.fileno())
            try:
                theirs.close()
                with suppress(ConnectionError):  # Its ending says why.
                    ours.sendall(pickle.dumps(request))
                ending = self._watch(process, ours, built, most_mb, log) or process.ending()
            finally:
                process.kill()
            text = _tidy(process.output.text())
            if ending.startswith(describe_status(0)):
                return BuildResult(text)
            causes = [*source.warnings(), *Spellings(program).in_failure(text)]
            return BuildResult(text, explain(ending, text, language, self.limits, causes))

    def _environment(self) -> dict[str, str]:
        compiler = self.toolchain.compiler
        folders = [compiler.environment.get("PATH"), *(str(p.parent) for p in compiler.programs)]
        path = dict.fromkeys(filter(None, [*folders, mounts.ENVIRONMENT["PATH"]]))
        return compiler.environment | {"PATH": ":".join(path)}

    def _program(self, source: Bundle, scratch: Path) -> Program:
        visible = [(path, path) for path in self.toolchain.compiler.paths]
        visible += [(Path(TOOLCHAIN_FOLDER), self.toolchain.folder), *_packages(_NEEDED_INSIDE)]
        # -P keeps the source off the module path.
        command = ("python", "-P", "-c", _START)
        unpacked = source.unpack(scratch / "source", "")
        return replace(unpacked, command=command, mounts=(*visible,), has_partner=False)

    def _watch(
        self,
        process: BotProcess,
        line: socket.socket,
        built: IO[bytes],
        most_mb: int,
        log: "_LiveLog",
    ) -> str:
        """Copy what it sends until it ends. The result names a limit that it passed, if any."""
        line.settimeout(_LOOK_SECONDS)
        meter = _Meter(process)
        while True:
            had_ended, chunk = process.has_ended(), b""
            with suppress(TimeoutError, ConnectionError):
                chunk = line.recv(MEGABYTE)
            built.write(chunk)
            if built.tell() > most_mb * MEGABYTE:
                return f"made a bot of more than {most_mb} MB"
            if not chunk:
                if had_ended:
                    return ""
                process.has_ended(within=_LOOK_SECONDS / 10)
            if meter.seconds() > self.limits.seconds:
                return f"was stopped after {self.limits.seconds} seconds, which is the limit"
            log.show()


def _packages(names: Iterable[str]) -> Iterable[tuple[Path, Path]]:
    for name in names:
        spec = find_spec(name)
        assert spec is not None
        yield _TOOLS / name, Path(str(spec.origin)).parent


class _Meter:
    """A build pays for its CPU time and for sleeping, but not for waiting on a busy host."""

    def __init__(self, process: BotProcess) -> None:
        self._process = process
        self._looked, self._cpu, self._total = time.monotonic(), 0.0, 0.0

    def seconds(self) -> float:
        if (passed := time.monotonic() - self._looked) >= _LOOK_SECONDS:
            used = self._process.cpu_seconds() - self._cpu
            self._total += used if self._process.tree.is_runnable() else max(used, passed)
            self._looked += passed
            self._cpu += used
        return self._total


class _LiveLog:
    """Whole lines from the start of the log, so that each showing only adds to the last."""

    def __init__(self, on_log: Callable[[str], None]) -> None:
        self._on_log, self._start, self._shown = on_log, b"", b""

    def add(self, chunk: bytes) -> None:
        self._start += chunk[: KEPT_BYTES - len(self._start)]

    def show(self) -> None:
        if (lines := b"".join(self._start.rpartition(b"\n")[:2])) != self._shown:
            self._shown = lines
            self._on_log(_tidy(lines.decode(errors="replace")))


def _tidy(log: str) -> str:
    """With each file named as its author knows it, and without colours, as Maven adds."""
    return re.sub(r"\x1b\[[\d;]*m", "", log).replace(f"{BUILD_FOLDER}/", "")
