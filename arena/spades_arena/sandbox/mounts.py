"""The files that a sandbox sees, as arguments for bubblewrap."""

import os
import sys
import tempfile
from collections.abc import Generator, Iterable, Iterator
from pathlib import Path
from typing import Final

from .bubblewrap_version import can_size_tmp
from .platforms import RUNTIMES
from .program import PACKAGES_FOLDER, Limits, Program
from .python_packages import JUDGE_PLACE, package_paths
from .runtimes import Runtime, find_runtime

BOT_FOLDER: Final = "/bot"
SOCKET_FOLDER: Final = "/arena/socket"
_BIN: Final = "/arena/bin"
_PACKAGES: Final = "/arena/python"

ENVIRONMENT: Final = {
    "PATH": f"{_BIN}:/usr/bin:/bin",
    "PYTHONPATH": f"{BOT_FOLDER}/{PACKAGES_FOLDER}:{_PACKAGES}",
    "PYTHONNOUSERSITE": "1",
    "HOME": "/tmp",
    "USER": "bot",  # Libraries that ask for a name would look in /etc/passwd, which is not there.
    "LANG": "C.UTF-8",
}

# The shell, its usual commands and the shared libraries. Not /usr/local, /usr/src or the rest of
# /etc, where hosts keep things of their own.
_SYSTEM: Final = tuple(
    map(
        Path,
        "/usr/bin /usr/lib /usr/lib64 /bin /lib /lib64 /etc/alternatives /etc/ld.so.cache".split(),
    )
)


def mount_arguments(
    program: Program, socket_folder: Path, limits: Limits, private: Iterable[Path]
) -> Iterator[str]:
    """`private` are the host's own files and folders, hidden even beneath a runtime's."""
    runtimes = dict(_runtimes_for(program))
    # These come first, since a runtime may itself lie under /tmp.
    yield from ("--proc", "/proc", "--dev", "/dev")
    for folder_name, megabytes in writable_folders(limits).items():
        size = ("--size", str(megabytes * 1024 * 1024)) if can_size_tmp() else ()
        yield from ("--perms", "1777", *size, "--tmpfs", folder_name)

    needed = [path for each in runtimes.values() for path in each.paths]
    needed += (path for place, path in program.mounts if place == path)
    moved = {Path(_PACKAGES, place): path for place, path in package_paths().items()}
    if not program.has_judge:
        del moved[Path(_PACKAGES, JUDGE_PLACE)]
    moved |= {place: path for place, path in program.mounts if place != path}
    mounts = yield from system_with(needed, moved)

    hidden = [*private, *(path for each in runtimes.values() for path in each.masked)]
    hidden += (found for source in mounts.values() for found in _site_packages(source))
    hidden.append(Path(tempfile.gettempdir()))  # It holds the other seats' sockets and code.
    if sys.prefix != sys.base_prefix:
        hidden.append(Path(sys.prefix))
    for mask in (yield from masks(hidden, mounts)):
        yield from ("--remount-ro", str(mask))

    programs = {name: runtime.executable for name, runtime in runtimes.items()}
    yield from on_the_path(programs | {"python3": programs["python"]})
    yield from ("--ro-bind", str(socket_folder), SOCKET_FOLDER)
    yield from ("--ro-bind", str(program.folder), BOT_FOLDER, "--chdir", BOT_FOLDER)
    yield from ("--remount-ro", "/dev", "--remount-ro", "/")


def system_with(
    needed: Iterable[Path], moved: dict[Path, Path]
) -> Generator[str, None, dict[Path, Path]]:
    """Show these too, read-only: `needed` where they lie. Returns each place and its source."""
    mounts: dict[Path, Path] = {}
    for path in dict.fromkeys((*_SYSTEM, *needed)):
        if path in _SYSTEM and path.is_symlink():
            yield from ("--symlink", str(path.readlink()), str(path))
        elif path.exists() and not any(path.is_relative_to(above) for above in mounts):
            mounts[path] = path
    mounts |= moved
    yield from open_parents(mounts)
    for place, source in mounts.items():
        yield from ("--ro-bind", str(source), str(place))
    return mounts


def open_parents(places: Iterable[Path]) -> Iterator[str]:
    """Bubblewrap would make missing parents private to root, and what it runs is not root."""
    parents = {parent for place in places for parent in place.parents[:-1]} - {Path("/tmp")}
    for folder in sorted(parents):
        yield from ("--perms", "0755", "--dir", str(folder))


def on_the_path(programs: dict[str, Path]) -> Iterator[str]:
    yield from open_parents(Path(_BIN, name) for name in programs)
    for name, program in programs.items():
        yield from ("--symlink", str(program), f"{_BIN}/{name}")


def writable_folders(limits: Limits) -> dict[str, int]:
    """With the megabytes that each may hold."""
    return {"/tmp": limits.tmp_mb, "/dev/shm": 1}


def _site_packages(source: Path) -> Iterator[Path]:
    # One glob would look up every link in /usr/bin and /usr/lib, at each launch.
    for python in source.glob("python*"):
        yield from python.glob("*-packages")


def _runtimes_for(program: Program) -> Iterator[tuple[str, Runtime]]:
    """A bot's own program may be a script that starts any of them."""
    first = program.command[0]
    for name in dict.fromkeys(("python", first)) if first in RUNTIMES else RUNTIMES:
        if runtime := find_runtime(name):
            yield name, runtime


def masks(hidden: Iterable[Path], mounts: dict[Path, Path]) -> Generator[str, None, list[Path]]:
    """Returns the places that it covered, which are still to be made read-only."""
    sources = {place: source.resolve() for place, source in mounts.items()}
    masked: list[Path] = []
    # Path.exists would raise for a path in a folder that this user may not enter.
    for path in sorted({each.resolve() for each in hidden if os.path.exists(each)}):  # noqa: PTH110
        for place, source in sources.items():
            if not path.is_relative_to(source):
                continue
            target = place / path.relative_to(source)
            if any(target.is_relative_to(above) for above in masked):
                continue
            masked.append(target)
            if path.is_dir():
                yield from ("--tmpfs", str(target))
            else:
                yield from ("--ro-bind", "/dev/null", str(target))
    return masked
