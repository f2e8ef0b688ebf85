"""Telling an upload that is ready to run from source that a server must build."""

import json
import posixpath
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Final

from spades_arena.bots.archives.bundle import Bundle, manifest_among, unreadable
from spades_arena.bots.archives.contents import folders_of, tidy
from spades_arena.bots.archives.entry_point import binary_platform
from spades_arena.bots.archives.folders import list_folder, list_packages
from spades_arena.bots.archives.formats import Entries, list_entries, reading_archive
from spades_arena.bots.archives.manifest import MANIFEST, MAX_MANIFEST_BYTES, Manifest
from spades_arena.bots.archives.members import LEAVE_OUT, ArchiveLimits, File
from spades_arena.bots.house.catalogue import house_bot
from spades_arena.bots.requirements.carried import check_vendored
from spades_arena.bots.sources import (
    Builder,
    existing_path,
    folder_manifest,
    open_bot,
    with_requirements,
)
from spades_arena.errors import ArchiveError
from spades_arena.sandbox.platforms import Platform
from spades_arena.text.decoding import decoded

from .languages import CRATE_CHECKSUMS, LANGUAGES, language_of

_NPM_INSTALL: Final = (("npm", "install"), ("npm", "i"), ("npm", "ci"))
_CARRIED: Final = frozenset(each.carried for each in LANGUAGES.values() if each.carried)


@dataclass(frozen=True)
class Upload:
    bundle: Bundle
    """Of source, its command is the build's."""
    language: str = ""
    """Empty if it is ready to run."""
    why_not_ready: str = ""
    """For one that was taken for source because it could not run as it is."""


def read_upload(
    entries: Entries, platform: Platform, limits: ArchiveLimits, *, is_source: bool | None
) -> Upload:
    """With `is_source` None, a bot that has a `build` is source unless it can run as it is."""
    with reading_archive():
        files = tidy(entries, limits)
        manifest = Manifest()
        with suppress(ArchiveError):  # The bundle says what is wrong with it.
            manifest = manifest_among(files).on(platform.name)
        only_installs = manifest.build[:2] in _NPM_INSTALL
        is_installed = only_installs and any(path.startswith("node_modules/") for path in files)
        if is_source is False or not manifest.build or is_installed:
            return Upload(Bundle.of_files(files, platform))
        language, why_not_ready = language_of(manifest.build, files), ""
        if is_source is None and not (only_installs and _has_dependencies(files)):
            try:
                return Upload(Bundle.of_files(files, platform))
            except ArchiveError as error:
                why_not_ready = str(error)
        if language is None:
            titles = ", ".join(each.title for each in LANGUAGES.values())
            raise ArchiveError(
                f"{why_not_ready}\nA server cannot build with {manifest.build[0][:80]!r}, only "
                f"with the usual tools of {titles}. Build the bot on your own machine, as "
                "`arena submit` does without --source.".lstrip()
            )
        check_vendored(manifest.requirements or (), files, platform)
        source = _without_products(files, manifest, language)
    return Upload(Bundle(source, manifest, manifest.build), language, why_not_ready)


def _has_dependencies(files: Mapping[str, File]) -> bool:
    """Such a bot has its entry point, but would stop at its first import."""
    with suppress(KeyError, ValueError, TypeError, RecursionError):
        return bool(json.loads(files["package.json"].read(MAX_MANIFEST_BYTES))["dependencies"])
    return False


def _without_products(
    files: Mapping[str, File], manifest: Manifest, language: str
) -> dict[str, File]:
    """An archive's files have no dates, so make would take an old program for a fresh one."""
    # CMake's folders hold the paths of the author's machine. One may be a folder of sources too.
    configured = _folders_with("CMakeCache.txt", files) - _folders_with("CMakeLists.txt", files)
    folders = {*LANGUAGES[language].products, *configured}
    libraries = _CARRIED | _folders_with(CRATE_CHECKSUMS, files)
    named = {word.removeprefix("./") for word in manifest.run}

    def is_product(path: str, file: File) -> bool:
        if not folders.isdisjoint(folders_of(path)):
            return True
        if not {"CMakeCache.txt", "CMakeFiles"}.isdisjoint(path.split("/")):
            return True
        if path.endswith((".o", ".class")):
            return libraries.isdisjoint(folders_of(path))
        is_suspect = path in named or path.startswith("bin/")
        return is_suspect and binary_platform(file.read(20)) is not None

    in_order = sorted(files.items(), key=lambda item: item[1].order)
    return {path: file for path, file in in_order if not is_product(path, file)}


def _folders_with(name: str, paths: Iterable[str]) -> set[str]:
    return {folder for folder, last in map(posixpath.split, paths) if last == name}


@contextmanager
def open_source(name: str, platform: Platform, builder: Builder) -> Iterator[Upload]:
    """Nothing is built. A bot that has no `build` is opened as usual."""
    path = None if house_bot(name) else existing_path(name)
    try:
        if path and path.is_file():
            with path.open("rb") as file:
                entries = list_entries(file, path.name, builder.limits)
                yield read_upload(entries, platform, builder.limits, is_source=True)
        elif path and path.is_dir() and folder_manifest(path).on(platform.name).build:
            yield _source_of_folder(path.resolve(), platform, builder)
        else:
            with open_bot(name, platform, builder) as bundle:
                yield Upload(bundle)
    except OSError as error:
        raise unreadable(error) from None


def _source_of_folder(folder: Path, platform: Platform, builder: Builder) -> Upload:
    """All but what .gitignore names, unless the bot needs that to run or carries it to build."""
    from pathspec import GitIgnoreSpec

    manifest = folder_manifest(folder).on(platform.name)
    lines = ""
    if (listed := folder / ".gitignore").is_file():
        lines = decoded(listed.name, listed.read_bytes(), ArchiveError)
    try:
        ignored = GitIgnoreSpec.from_lines(lines.split("\n"))
    except ValueError as error:
        raise ArchiveError(f"{listed.name}: {error}") from None
    wanted = {MANIFEST, ".cargo", *_CARRIED}
    wanted.update(each.lock.file for each in LANGUAGES.values() if each.lock)
    for pattern in manifest.include:
        wanted.update(match.relative_to(folder).as_posix() for match in folder.glob(pattern))
    everything = dict(list_folder(folder, (), ()))
    wanted |= _folders_with(CRATE_CHECKSUMS, everything)
    own = [
        (path, entry)
        for path, entry in everything.items()
        if not ignored.match_file(path) or not wanted.isdisjoint([path, *folders_of(path)])
    ]

    def carrying(packages: tuple[str, ...]) -> Upload:
        entries = chain(own, list_packages(packages, platform))
        return read_upload(entries, platform, builder.limits, is_source=True)

    try:
        return with_requirements(carrying, folder, platform, builder)
    except ArchiveError as error:
        advice = "List in .gitignore what neither the build nor the bot needs."
        raise ArchiveError(str(error).replace(LEAVE_OUT, advice)) from None
