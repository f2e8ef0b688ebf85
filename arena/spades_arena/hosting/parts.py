"""The command lines of a server's parts."""

import os
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

from spades_arena.data_folder import make_data_folder
from spades_arena.errors import UsageError


def require_server() -> None:
    if sys.platform != "linux":
        raise UsageError(
            "A server needs Linux. `arena play` and the client commands are written for macOS "
            "and Windows too."
        )
    # An uninstaller may leave an empty folder, which imports as a package with no origin.
    if not (site := find_spec("spades_web")) or not site.origin:
        raise UsageError(
            "This is the authors' kit, which has no server. To install one, clone the Spades Arena "
            "repository and run `make serve` or `pip install .` there, or give pip its git URL."
        )


def command_for(module: str, arguments: Sequence[str]) -> list[str]:
    # -P keeps the working folder, which may be a bot's, off the module path. Names and files are
    # UTF-8 whatever the locale, which a service often lacks.
    return [sys.executable, "-P", "-X", "utf8", "-m", module, *arguments]


def become(module: str, arguments: Sequence[str], data: Path | None) -> NoReturn:
    """Replace this process, so that signals and the exit status are the part's own."""
    require_server()
    os.environ["ARENA_DATA"] = str(make_data_folder(data))
    os.environ["ARENA_TRUST_BOTS"] = "0"  # Only `arena serve --trust-bots` checks that it is safe.
    os.execv(sys.executable, command_for(module, arguments))
