"""From what a user calls a bot, a path or `house/NAME`, to its files."""

from __future__ import annotations

import os
import py_compile
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Final, Self, TypeVar

from spades_arena.errors import ArchiveError, UsageError
from spades_arena.sandbox.platforms import Platform
from spades_arena.sandbox.program import Program

from . import builds
from .archives.bundle import Bundle, unreadable
from .archives.folders import list_folder, list_packages
from .archives.manifest import MANIFEST, MAX_MANIFEST_BYTES, Manifest, read_manifest
from .archives.members import ArchiveLimits, refuse_special
from .house.catalogue import OWNER, house_bot
from .requirements.carried import sift
from .requirements.declared import requirements_in

_Packed = TypeVar("_Packed")
_SHOWN: Final = 5
"""A `pip freeze` under conda has hundreds of lines that cannot be used."""


@dataclass(frozen=True)
class Builder:
    """How folders get built: `ask` is given the folder and its command, and approves or not."""

    ask: Callable[[Path, str], bool] = lambda folder, command: False
    say: Callable[[str], None] = lambda message: None
    limits: ArchiveLimits = field(default_factory=ArchiveLimits)


def existing_path(name: str) -> Path:
    if not os.path.exists(name):  # noqa: PTH110 - Path.exists raises for a name that is too long.
        raise UsageError(
            f"{name} does not exist. A bot is a folder, a zip, a tar.gz, a .py file or "
            f"{OWNER}/NAME; `arena new DIR` writes one."
        )
    return Path(name)


def label_of(name: str) -> str:
    """What a replay calls the bot: never a path, which would say too much of its author."""
    if bot := house_bot(name):
        return bot.label
    path = existing_path(name).resolve()
    if path.is_dir():
        return path.name or "bot"
    return (path.name[:-7] if path.name.lower().endswith(".tar.gz") else path.stem) or "bot"


def folder_manifest(folder: Path) -> Manifest:
    try:
        for path in folder.iterdir():
            if path.name.lower() == MANIFEST and path.is_file():
                with path.open("rb") as file:
                    return read_manifest(file.read(MAX_MANIFEST_BYTES + 1))
    except OSError as error:
        raise unreadable(error) from None
    return Manifest()


@contextmanager
def open_bot(name: str, platform: Platform, builder: Builder) -> Iterator[Bundle]:
    """A folder is built, and gets its requirements, for the platform that will run it."""
    if bot := house_bot(name):
        yield Bundle.of_contents(bot.files(), platform)
        return
    path = existing_path(name)
    try:
        if not path.is_dir():
            if not path.is_file():
                raise refuse_special(name)
            with path.open("rb") as file:
                yield Bundle.of_archive(file, path.name, platform, builder.limits)
            return
        manifest = folder_manifest(path).on(platform.name)
        if manifest.build:
            builds.build(path, manifest.build, platform.name, builder.ask, builder.say)
        yield _bundle_of_folder(path, manifest, platform, builder)
    except OSError as error:
        raise unreadable(error) from None


def _bundle_of_folder(
    folder: Path, manifest: Manifest, platform: Platform, builder: Builder
) -> Bundle:
    def carrying(packages: tuple[str, ...]) -> Bundle:
        own = list_folder(folder, manifest.include, manifest.run)
        entries = chain(own, list_packages(packages, platform))
        return Bundle.of_entries(entries, platform, builder.limits)

    return with_requirements(carrying, folder, platform, builder)


def with_requirements(
    carrying: Callable[[tuple[str, ...]], _Packed],
    folder: Path,
    platform: Platform,
    builder: Builder,
) -> _Packed:
    """A requirements.txt may be meant for training alone, so unlike bot.toml it stops no bot."""
    manifest = folder_manifest(folder).on(platform.name)
    if manifest.requirements is not None:
        return carrying(manifest.requirements)
    try:
        fit, problems = sift(requirements_in(folder, manifest.run), platform)
        packed = carrying(fit)
    except ArchiveError as error:
        packed = carrying(())
        builder.say(f"{folder} is packed without its requirements. {error}")
        return packed
    if problems:
        more = [f"There are {len(problems) - _SHOWN} more."] if problems[_SHOWN:] else []
        heading = f"{folder} is packed without these requirements:"
        builder.say("\n".join([heading, *problems[:_SHOWN], *more]))
    return packed


class UnpackedBots(ExitStack):
    """A scratch folder of bots unpacked to run here. A bot plays as it would after an upload."""

    def __init__(self, builder: Builder | None = None) -> None:
        super().__init__()
        self._builder = builder or Builder()
        self._programs: dict[str, Program] = {}

    def __enter__(self) -> Self:
        scratch = tempfile.TemporaryDirectory(prefix="arena-", ignore_cleanup_errors=True)
        self._folder = Path(self.enter_context(scratch))
        return self

    def program(self, name: str) -> Program:
        if name not in self._programs:
            folder = self._folder / f"bot{len(self._programs) + 1}"
            with open_bot(name, Platform.here(), self._builder) as bundle:
                self._programs[name] = bundle.unpack(folder, label_of(name))
            if house_bot(name):
                _compile(folder)
        return self._programs[name]

    def team(self, name: str) -> tuple[Program, Program]:
        first, second = split_team(name)
        return self.program(first), self.program(second)


def _compile(folder: Path) -> None:
    """Or each sandbox would, as none can keep the result. A stranger's source is never parsed."""
    for source in folder.rglob("*.py"):
        name = source.relative_to(folder).as_posix()
        if compiled := py_compile.compile(str(source), dfile=name):
            for each in (Path(compiled), Path(compiled).parent):
                each.chmod(0o755)


def split_team(name: str) -> tuple[str, str]:
    """One bot for both seats, or `A+B`. A path with a plus in it, such as c++, stays whole."""

    def is_bot(part: str) -> bool:
        return os.path.exists(part) or (part.startswith(f"{OWNER}/") and "+" not in part)  # noqa: PTH110

    if "+" not in name or is_bot(name):
        return name, name
    splits = [(name[:at], name[at + 1 :]) for at, letter in enumerate(name) if letter == "+"]
    best = max(splits, key=lambda parts: sum(map(is_bot, parts)))
    return best if all(best) else (name, name)
