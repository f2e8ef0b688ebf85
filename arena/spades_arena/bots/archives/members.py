"""One entry of a folder or an archive, which ones are clutter, and the limits on them all."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import IO, Final

from spades_arena.errors import ArchiveError

MEGABYTE: Final = 1024 * 1024
LEAVE_OUT: Final = "Leave out what the bot does not need to run; `include` in bot.toml does that."
_CLUTTER: Final = frozenset(
    """
    .git .hg .svn .idea .vscode .venv venv .tox .nox .cache __pycache__ .mypy_cache .pytest_cache
    .ruff_cache .hypothesis .ipynb_checkpoints .gradle __MACOSX .DS_Store Thumbs.db desktop.ini
    """.split()
)
ENVIRONMENT_MARKS: Final = ("pyvenv.cfg", "conda-meta/history")
"""A folder that holds one of these is a virtual environment, whatever its name."""
CACHE_MARK: Final = "CACHEDIR.TAG"


@dataclass(frozen=True)
class ArchiveLimits:
    packed_mb: int = 100
    unpacked_mb: int = 500
    files: int = 20_000

    def check_packed(self, size: int) -> None:
        if size > self.packed_mb * MEGABYTE:
            raise ArchiveError(
                f"The archive is {size / MEGABYTE:.1f} MB, over the limit of "
                f"{self.packed_mb} MB. {LEAVE_OUT}"
            )

    def check_unpacked(self, files: int, size: int) -> None:
        if files > self.files:
            raise ArchiveError(f"The bot has more than {self.files:,} files. {LEAVE_OUT}")
        if size > self.unpacked_mb * MEGABYTE:
            raise ArchiveError(f"The bot is more than {self.unpacked_mb} MB unpacked. {LEAVE_OUT}")


@dataclass(frozen=True)
class File:
    size: int
    open: Callable[[], IO[bytes]]
    order: int = 0
    """Files are read in this order, since a tar.gz can only be read forward cheaply."""
    is_garbled: bool = False
    """Whether its archive names it in some code page, without saying which."""

    @classmethod
    def of(cls, content: bytes) -> File:
        return cls(len(content), lambda: BytesIO(content))

    @classmethod
    def at(cls, path: Path) -> File:
        return cls(path.stat().st_size, lambda: path.open("rb"))

    def read(self, limit: int) -> bytes:
        with self.open() as file:
            return file.read(limit)


@dataclass(frozen=True)
class Link:
    target: str
    """Relative to the folder that holds the link."""


def clean_path(name: str) -> str:
    """One spelling for a path inside a bot, whichever system wrote it. The top itself is ""."""
    # Old archivers write names in a local code page, which Python reads as lone surrogates.
    name = re.sub("[\udc80-\udcff]", lambda found: chr(ord(found[0]) - 0xDC00), name)
    path = unicodedata.normalize("NFC", name).replace("\\", "/")
    parts = [part for part in path.split("/") if part not in ("", ".")]
    if not parts:
        return ""  # Some zips list the top as "/".
    if path.startswith("/") or ".." in parts or any(re.match("[A-Za-z]:", part) for part in parts):
        raise ArchiveError(
            f"The path {name[:200]!r} leads outside the bot's folder. "
            "Make the archive from inside that folder, with relative paths."
        )
    too_long = len(parts) > 64 or len(path.encode()) > 1024
    if too_long or "\0" in path or any(len(part.encode()) > 255 for part in parts):
        raise ArchiveError(f"The path {name[:200]!r} is too long, or has a NUL in it. Rename it.")
    return "/".join(parts)


def refuse_special(name: str) -> ArchiveError:
    return ArchiveError(
        f"{name[:200]!r} is a device, a pipe or a socket. A bot may hold only files, folders and "
        "links; remove it."
    )


def is_clutter(name: str) -> bool:
    """For one file's or folder's name. `._` files are macOS's attributes, stored apart."""
    return name in _CLUTTER or name.startswith("._")


def holds_secrets(name: str) -> bool:
    return name == ".envrc" or name.startswith(".env.") or name.endswith(".env")
