"""Running a folder's `build` command on its author's machine."""

import hashlib
import os
import shlex
import shutil
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path

import platformdirs

from spades_arena.errors import ArchiveError

from .archives.folders import walk
from .archives.manifest import MANIFEST


def _name_for(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


def _approval(folder: Path) -> Path:
    """Kept outside the folder, so that a folder from a stranger cannot bring its own."""
    return platformdirs.user_config_path("spades-arena") / "approved" / _name_for(folder.resolve())


def approve(folder: Path) -> None:
    record = _approval(folder)
    record.parent.mkdir(parents=True, exist_ok=True)
    record.write_bytes(os.fsencode(folder.resolve()))


def _fingerprint(folder: Path, command: Sequence[str]) -> str:
    """Of sources and products alike, so that a deleted product is built again too."""
    files = [(path, path.lstat()) for path in walk(folder, with_caches=True)]
    return _name_for(tuple(command), [(path, s.st_size, s.st_mtime_ns) for path, s in files])


def build(
    folder: Path,
    command: Sequence[str],
    platform: str,
    ask: Callable[[Path, str], bool],
    say: Callable[[str], None],
) -> None:
    """Build, unless nothing changed since the last build. `ask` seeks approval for a folder."""
    folder, shown = folder.resolve(), shlex.join(command)
    stamp = platformdirs.user_cache_path("spades-arena") / "builds" / _name_for(folder, platform)
    if stamp.is_file() and stamp.read_text() == _fingerprint(folder, command):
        return
    if not _approval(folder).exists():
        if not ask(folder, shown):
            raise ArchiveError(
                f"{folder.name} has a build command, which would run outside any sandbox: {shown}\n"
                "If you trust the folder, pass --build once."
            )
        approve(folder)

    own = folder / command[0]
    is_path = "/" in command[0] or "\\" in command[0]
    program = str(own) if is_path else shutil.which(command[0])
    if program is None:
        raise ArchiveError(f"The build needs {command[0]}, which is not installed: {shown}")
    say(f"Building {folder.name}: {shown}")
    try:
        done = subprocess.run(
            [program, *command[1:]],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            check=False,
        )
    except OSError as error:
        raise ArchiveError(
            f"The build could not start {command[0]}: {error.strerror}. Check `build` in "
            f'{MANIFEST}; a script can be given as ["sh", "build.sh"].'
        ) from None
    if done.returncode:
        raise ArchiveError(
            f"The build of {folder.name} failed with status {done.returncode}: {shown}\n"
            + done.stdout.decode(errors="replace")[-20_000:].rstrip()
        )
    stamp.parent.mkdir(parents=True, exist_ok=True)
    stamp.write_text(_fingerprint(folder, command))
