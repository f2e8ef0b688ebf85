"""Where a server keeps its database, its files and its secret key."""

import io
import os
from pathlib import Path
from typing import Final

import platformdirs

from .errors import UsageError
from .text.decoding import decoded

TOOLCHAINS_VARIABLE: Final = "ARENA_TOOLCHAINS"
"""Every part of a server has it set, and an author's commands do not."""


def data_folder(chosen: Path | None = None) -> Path:
    """The default does not depend on the working folder, so every command finds the same one."""
    named = chosen or os.environ.get("ARENA_DATA") or platformdirs.user_data_path("spades-arena")
    return Path(named).expanduser().absolute()


def load_settings(folder: Path) -> None:
    """Add the data folder's `arena.env` to the environment, whose own values win."""
    if (file := folder / "arena.env").is_file():
        from dotenv import load_dotenv

        text = decoded(str(file), file.read_bytes(), UsageError)
        load_dotenv(stream=io.StringIO(text), interpolate=False)  # A password may hold a $.
    toolchains = Path(os.environ.get(TOOLCHAINS_VARIABLE) or folder / "toolchains")
    os.environ[TOOLCHAINS_VARIABLE] = str(toolchains.expanduser().absolute())


def toolchains_folder() -> Path:
    """Call `load_settings` first."""
    return Path(os.environ[TOOLCHAINS_VARIABLE])


def make_data_folder(chosen: Path | None = None) -> Path:
    folder = data_folder(chosen)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise UsageError(
            f"Could not make the data folder {folder}: {error.strerror}. Change --data."
        ) from None
    if not os.access(folder, os.W_OK):
        raise UsageError(
            f"You may not write to the data folder {folder}. Choose another with --data."
        )
    return folder
