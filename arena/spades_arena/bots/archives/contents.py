"""From a raw list of entries to the bot's files: within the limits, without clutter or links."""

import posixpath
from bisect import bisect_left
from contextlib import suppress
from typing import Final

from spades_arena.errors import ArchiveError
from spades_arena.sandbox.platforms import BUILT_IN_MODULES

from .formats import Entries
from .manifest import MANIFEST
from .members import ENVIRONMENT_MARKS, ArchiveLimits, File, Link, clean_path, is_clutter

_LINK_DEPTH: Final = 8


def tidy(entries: Entries, limits: ArchiveLimits) -> dict[str, File]:
    found: dict[str, File | Link] = {}
    count = folders = size = 0
    for path, entry in entries:
        folders += entry is None
        count += entry is not None
        size += entry.size if isinstance(entry, File) else 0
        # Judged entry by entry, so a bomb is refused before it is read.
        limits.check_unpacked(max(count, folders), size)
        if path and entry is not None and not any(map(is_clutter, path.split("/"))):
            found[path] = entry
    marks = [f"/{mark}" for mark in ENVIRONMENT_MARKS]
    environments = {p.removesuffix(mark) for p in found for mark in marks if p.endswith(mark)}
    kept = {p: entry for p, entry in found.items() if environments.isdisjoint(folders_of(p))}
    if not any(map(could_start, kept)) and any(
        could_start(path) and posixpath.dirname(path) in environments for path in found
    ):
        raise in_an_environment()
    try:
        files = _rename_lone_script(_unwrap(_copy_links(kept, limits)))
    except ArchiveError:
        # An environment's links lead to the Python that made it.
        if any(mark in kept for mark in ENVIRONMENT_MARKS):
            raise in_an_environment() from None
        raise
    all_folders: set[str] = set()
    for path in files:
        all_folders.update(folders_of(path))
        limits.check_unpacked(len(all_folders), 0)
    if clashes := all_folders & files.keys():
        raise ArchiveError(f"{min(clashes)!r} is both a file and a folder. Make the archive again.")
    return files


def in_an_environment() -> ArchiveError:
    return ArchiveError(
        "The bot's folder is itself a virtual environment, as after `python -m venv .`. Move the "
        "bot's own files to a new folder, and make the environment with `python -m venv .venv`."
    )


def could_start(path: str) -> bool:
    name = posixpath.basename(path).lower()
    return name == MANIFEST or name.endswith(".py")


def folders_of(path: str) -> list[str]:
    parts = path.split("/")
    return ["/".join(parts[:depth]) for depth in range(1, len(parts))]


def _copy_links(found: dict[str, File | Link], limits: ArchiveLimits) -> dict[str, File]:
    """A link becomes a copy of what it names, so that unpacking never writes through one.

    A link to nothing is dropped, and so is one to a folder above it, which has no end.
    """
    files = {path: entry for path, entry in found.items() if isinstance(entry, File)}
    links = {path: _target(path, entry) for path, entry in found.items() if isinstance(entry, Link)}
    links = {path: target for path, target in links.items() if target not in folders_of(path)}
    size = sum(file.size for file in files.values())
    for _ in range(_LINK_DEPTH if links else 0):
        # Again and again, since a linked folder gains files as the links inside it are copied.
        paths, count = sorted(files), len(files)
        for path, target in links.items():
            under = paths[bisect_left(paths, f"{target}/") : bisect_left(paths, f"{target}0")]
            for source in [target] if target in files else under:
                if (copy := path + source.removeprefix(target)) not in files:
                    files[clean_path(copy)] = files[source]
                    size += files[source].size
                    limits.check_unpacked(len(files), size)
        if len(files) == count:
            break
    return files


def _target(path: str, link: Link) -> str:
    joined = posixpath.join(posixpath.dirname(path), link.target.replace("\\", "/"))
    if not joined.startswith("/"):
        with suppress(ArchiveError):
            return clean_path(posixpath.normpath(joined))
    raise ArchiveError(
        f"The link {path!r} points outside the bot, to {link.target[:200]!r}. "
        "Put the file itself in its place."
    )


def _unwrap(files: dict[str, File]) -> dict[str, File]:
    """Step into a wrapping folder for as long as there is one, and no bot beside it."""
    while True:
        loose = [path for path in files if "/" not in path]
        tops = {path.partition("/")[0] for path in files if "/" in path}
        if len(tops) != 1 or any(map(could_start, loose)):
            return files
        files = {path.partition("/")[2]: file for path, file in files.items() if "/" in path}


def _rename_lone_script(files: dict[str, File]) -> dict[str, File]:
    """A script named random.py, say, would be imported in place of the real module."""
    loose = [path for path in files if "/" not in path]
    telling = list(filter(could_start, loose))
    if len(telling) == 1 and telling[0].removesuffix(".py") in BUILT_IN_MODULES:
        return {"bot.py" if path == telling[0] else path: file for path, file in files.items()}
    return files
