"""From a raw list of entries to the bot's files: within the limits, without clutter or links."""

import posixpath
import sys
from bisect import bisect_left
from pathlib import PurePosixPath
from typing import Final

from ..errors import ArchiveError
from .clutter import VIRTUAL_ENVIRONMENT_MARK, is_clutter
from .formats import Entries
from .manifest import MANIFEST
from .members import ArchiveLimits, File, Link, clean_path

_LINK_DEPTH: Final = 8
_SDK_IMPORTS: Final = ("grpc", "google", "numpy", "spades_engine", "spades_protocol")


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
    marks = (p for p in found if p.endswith(f"/{VIRTUAL_ENVIRONMENT_MARK}"))
    environments = {posixpath.dirname(mark) for mark in marks}
    found = {p: entry for p, entry in found.items() if environments.isdisjoint(_folders_of(p))}

    files = _copy_links(found, limits)
    all_folders = {folder for path in files for folder in _folders_of(path)}
    limits.check_unpacked(len(all_folders), 0)
    for clash in all_folders & files.keys():
        raise ArchiveError(f"{clash!r} is both a file and a folder. Make the archive again.")
    return _rename_lone_script(_unwrap(files))


def _folders_of(path: str) -> list[str]:
    parts = path.split("/")
    return ["/".join(parts[:depth]) for depth in range(1, len(parts))]


def _copy_links(found: dict[str, File | Link], limits: ArchiveLimits) -> dict[str, File]:
    """A link becomes a copy of what it names, so that unpacking never writes through one."""
    files = {path: entry for path, entry in found.items() if isinstance(entry, File)}
    links = {path: _target(path, entry) for path, entry in found.items() if isinstance(entry, Link)}
    size = sum(file.size for file in files.values())
    for _ in range(_LINK_DEPTH):
        paths = sorted(files)
        for path, target in list(links.items()):
            under = paths[bisect_left(paths, f"{target}/") : bisect_left(paths, f"{target}0")]
            for source in [target] if target in files else under:
                files[path + source.removeprefix(target)] = files[source]
                size += files[source].size
                limits.check_unpacked(len(files), size)
                links.pop(path, None)
        if not links:
            break
    return files


def _target(path: str, link: Link) -> str:
    joined = posixpath.join(posixpath.dirname(path), link.target.replace("\\", "/"))
    try:
        return clean_path(posixpath.normpath(joined))
    except ArchiveError:
        raise ArchiveError(
            f"The link {path!r} points outside the bot, to {link.target[:200]!r}. "
            "Put the file itself in its place."
        ) from None


def _unwrap(files: dict[str, File]) -> dict[str, File]:
    """Step into a wrapping folder for as long as there is one, and no bot beside it."""
    while True:
        loose = [path.lower() for path in files if "/" not in path]
        tops = {path.partition("/")[0] for path in files if "/" in path}
        if len(tops) != 1 or any(name == MANIFEST or name.endswith(".py") for name in loose):
            return files
        files = {path.partition("/")[2]: file for path, file in files.items() if "/" in path}


def _rename_lone_script(files: dict[str, File]) -> dict[str, File]:
    """A script named random.py, say, would be imported in place of the real module."""
    if len(files) == 1:
        ((path, file),) = files.items()
        name = PurePosixPath(path)
        if name.suffix == ".py" and name.stem in (*sys.stdlib_module_names, *_SDK_IMPORTS):
            return {"bot.py": file}
    return files
