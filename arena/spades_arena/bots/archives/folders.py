"""Listing a bot's folder."""

import os
import posixpath
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from spades_arena.data_folder import data_folder
from spades_arena.errors import ArchiveError
from spades_arena.sandbox.platforms import Platform

from ..requirements.carried import fetch
from .formats import Entries
from .manifest import MANIFEST
from .members import (
    CACHE_MARK,
    ENVIRONMENT_MARKS,
    File,
    Link,
    clean_path,
    holds_secrets,
    is_clutter,
    refuse_special,
)


def walk(path: Path, *, with_caches: bool = False) -> Iterator[Path]:
    """Everything but folders at or under a path, less clutter and secrets. Links stay links."""
    if path.is_symlink() or not path.is_dir():
        yield path
        return
    for child in sorted(path.iterdir()):
        if not _is_left_out(child) and (with_caches or not (child / CACHE_MARK).exists()):
            yield from walk(child, with_caches=with_caches)


def _is_left_out(path: Path) -> bool:
    is_environment = any((path / mark).exists() for mark in ENVIRONMENT_MARKS)
    is_servers = path.is_dir() and path == data_folder().resolve()
    return is_environment or is_servers or is_clutter(path.name) or holds_secrets(path.name)


def list_folder(folder: Path, include: Sequence[str], run: Sequence[str]) -> Entries:
    """What `include` matches, or else everything; and always the files that `run` names."""
    folder = folder.resolve()
    seen = set()
    for path in _chosen(folder, include, run):
        name = path.relative_to(folder).as_posix()
        if name in seen or holds_secrets(path.name):
            continue
        seen.add(name)
        real = Path(os.path.realpath(path))
        if not real.is_relative_to(folder) or real.is_dir():
            yield clean_path(name), Link(Path(os.path.relpath(real, path.parent)).as_posix())
        elif real.is_file() and not _in_clutter(folder, real):
            yield clean_path(name), File.at(real)
        elif real.exists() and not real.is_file():
            raise refuse_special(name)


def list_packages(requirements: Sequence[str], platform: Platform) -> Entries:
    return ((name, File.at(path)) for name, path in fetch(requirements, platform))


def _chosen(folder: Path, include: Sequence[str], run: Sequence[str]) -> Iterator[Path]:
    if not include:
        yield from walk(folder)
    for pattern in include:
        # Before Python 3.13 a final ** matches only folders, which are then walked.
        matches = sorted([*folder.glob(pattern), *_placeholders(folder, pattern)])
        if not matches:
            raise _no_match(folder, pattern)
        for match in matches:
            if not _in_clutter(folder, match):
                yield from walk(match)
    known_in_any_case = (MANIFEST,) if run else (MANIFEST, "bot.py")
    for path in sorted(folder.iterdir()):
        if path.name.lower() in known_in_any_case and path.is_file():
            yield path
    for word in run:
        name = word.replace("\\", "/")
        for candidate in (folder / name, folder / f"{name}.exe"):
            if ".." not in name and folder in candidate.parents and os.path.isfile(candidate):  # noqa: PTH113
                yield candidate


def _placeholders(folder: Path, pattern: str) -> Iterator[Path]:
    """iCloud's, for files that the pattern would match. They go too, so that they can be named."""
    parent, name = posixpath.split(pattern)
    if name != "**":
        yield from folder.glob(posixpath.join(parent, f".{name}.icloud"))


def _no_match(folder: Path, pattern: str) -> ArchiveError:
    advice = "Correct it, or add the `build` that makes those files."
    for path in walk(folder):
        name = path.relative_to(folder).as_posix()
        if fnmatchcase(name.lower(), pattern.lower()) and not fnmatchcase(name, pattern):
            advice = f"Did you mean {name!r}? Letter case matters."
            break
    return ArchiveError(f"{MANIFEST}: the include pattern {pattern!r} matches nothing. {advice}")


def _in_clutter(folder: Path, path: Path) -> bool:
    return any(_is_left_out(each) for each in (path, *path.parents) if folder in each.parents)
