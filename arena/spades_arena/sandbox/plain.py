"""Starting a bot with no sandbox, as the user who runs the arena. It works on any system."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from spades_arena.errors import ArchiveError
from spades_protocol.constants import ADDRESS_VARIABLE

from .platforms import offered_folder
from .process import BotProcess, Isolation, OutputListener
from .program import PACKAGES_FOLDER, Limits, Program, with_runtime_options


def command_line(program: Program, limits: Limits) -> list[str]:
    first, *rest = with_runtime_options(program.command, limits)
    if first.startswith("./"):
        return [str(program.folder / first), *rest]
    return [sys.executable if first == "python" else shutil.which(first) or first, *rest]


def environment(program: Program, address: str) -> dict[str, str]:
    """The user's own, less the arena's settings, which include their token."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("ARENA_")}
    search_paths = {
        "PYTHONPATH": (program.folder / PACKAGES_FOLDER, offered_folder()),
        "PATH": (Path(sys.executable).parent,),
    }
    for name, first in search_paths.items():
        kept[name] = os.pathsep.join(map(str, filter(None, (*first, kept.get(name)))))
    return kept | program.environment() | {ADDRESS_VARIABLE: address, "no_grpc_proxy": "127.0.0.1"}


class PlainLauncher:
    def __init__(self, limits: Limits | None = None) -> None:
        self.limits = limits or Limits()
        self.isolation = Isolation()

    def launch(
        self,
        program: Program,
        address: Path | str,
        listener: OutputListener | None = None,
        *,
        stdin: int = subprocess.DEVNULL,
    ) -> BotProcess:
        try:
            child = subprocess.Popen(
                command_line(program, self.limits),
                cwd=program.folder,
                env=environment(program, str(address)),
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        except OSError as error:
            raise ArchiveError(
                f"Could not start {program.command[0]} for {program.label}: {error.strerror}."
            ) from None
        return _SessionLeader(child, listener)


class _SessionLeader(BotProcess):
    def kill(self) -> None:
        super().kill()
        if hasattr(os, "killpg"):
            # Reaches children whose parent had already gone.
            with suppress(OSError):
                os.killpg(self._child.pid, 9)
