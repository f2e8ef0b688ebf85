"""A bot that is ready to start, and the limits that it starts under."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Final

from spades_protocol.params import Value, text_of, variable_of

PACKAGES_FOLDER: Final = "_packages"
"""Where a bot's `requirements` lie among its files. It is on the bot's Python path."""

# CPU time is charged for all threads together, so idle thread pools would only waste it.
ENVIRONMENT: Final = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "NUMEXPR_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "RAYON_NUM_THREADS": "1",
    "TOKIO_WORKER_THREADS": "1",
    "GOMAXPROCS": "1",
    "PYTHONUNBUFFERED": "1",
    "PYTHONUTF8": "1",
    "PYTHONIOENCODING": "utf-8:backslashreplace",
    "PYTHONHASHSEED": "0",
    "PYTHONFAULTHANDLER": "1",
    "GRPC_VERBOSITY": "NONE",
}


@dataclass(frozen=True)
class Program:
    """`command` starts with a runtime's name, a shell's, or `./` and a file in `folder`."""

    label: str
    folder: Path
    command: tuple[str, ...]
    content_hash: str
    mounts: tuple[tuple[Path, Path], ...] = ()
    """More that a sandbox shows it, read-only: each place, and the host's path."""
    params: tuple[tuple[str, Value], ...] = field(default=(), kw_only=True)
    has_partner: bool = field(default=True, kw_only=True)
    """A build has none, so its sandbox need not hide the host's counters or be able to freeze."""
    has_judge: bool = field(default=True, kw_only=True)

    def environment(self) -> dict[str, str]:
        """What it is given wherever it runs."""
        return ENVIRONMENT | {variable_of(name): text_of(value) for name, value in self.params}


@dataclass(frozen=True)
class Limits:
    memory_mb: int = 512
    tmp_mb: int = 64
    tasks: int = 128
    """Processes and threads together."""
    open_files: int = 256


@dataclass(frozen=True)
class BuildLimits:
    seconds: int = 600
    memory_mb: int = 2048
    """Its files count too, since they are held in memory."""
    disk_mb: int = 1024
    tasks: int = 256

    def of_sandbox(self) -> Limits:
        return Limits(self.memory_mb, self.disk_mb, self.tasks, open_files=1024)


def java_memory(limits: Limits) -> str:
    """Java would ask `sysinfo`, and not notice that it failed."""
    return f"-XX:MaxRAM={4 * limits.memory_mb}m"


def with_runtime_options(command: tuple[str, ...], limits: Limits) -> list[str]:
    """Size a runtime for the limits, which it cannot see. The bot's own options win."""
    options = {
        "java": [
            f"-Xmx{limits.memory_mb * 5 // 8}m",
            java_memory(limits),
            "-XX:+UseSerialGC",
            "-XX:ActiveProcessorCount=1",
            "-XX:-UsePerfData",
        ],
        "node": [f"--max-old-space-size={limits.memory_mb * 3 // 4}"],
    }
    return [command[0], *options.get(command[0], ()), *command[1:]]
