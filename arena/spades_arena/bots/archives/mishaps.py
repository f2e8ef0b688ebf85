"""Signs that a bot's files are not what its author meant to send.

None is a reason to refuse a bot, which may never touch the file. They are warnings, and they
explain a refusal that has another ground.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import chain, islice
from typing import Final

from spades_arena.sandbox.program import PACKAGES_FOLDER

from .contents import could_start, folders_of, in_an_environment
from .manifest import MAX_MANIFEST_BYTES
from .members import ENVIRONMENT_MARKS, File
from .stand_ins import START_BYTES, stand_in

_MOST: Final = 10
_HIDDEN_EXTENSION: Final = re.compile(r"(.+\.py|bot\.toml|requirements\.txt)\.(txt|rtf)", re.I)
_COPY: Final = re.compile(r"(.+?)(?: ?\(\d+\)| copy(?: \d+)?| - Copy| \d)(\.py|\.toml)", re.I)
_ARCHIVES: Final = (".zip", ".tar", ".tar.gz", ".tgz", ".7z", ".rar")


def find_mishaps(files: Mapping[str, File]) -> tuple[str, ...]:
    own = {path: file for path, file in files.items() if not path.startswith(f"{PACKAGES_FOLDER}/")}
    paths = {*own, *(folder for path in own for folder in folders_of(path))}
    found = chain(
        _wrappers(own),
        _misnamed(own),
        _garbled(own),
        _empty_submodules(own, paths),
        _stand_ins(own, paths),
    )
    return tuple(islice(found, _MOST))


def _wrappers(files: Mapping[str, File]) -> Iterator[str]:
    if any(mark in files for mark in ENVIRONMENT_MARKS):
        yield str(in_an_environment())
    if not any(map(could_start, files)):
        for path in files:
            if path.lower().endswith(_ARCHIVES):
                yield f"{path} is an archive, and one inside a bot is not opened. Give it alone."


def _misnamed(files: Mapping[str, File]) -> Iterator[str]:
    known = {path.lower() for path in files}
    scripts = [path for path in files if "/" not in path and path.lower().endswith(".py")]
    for path in files:
        if found := _HIDDEN_EXTENSION.fullmatch(path):
            if found[1].lower() not in known:
                yield (
                    f"{path} is not read: an editor added .{found[2]} to its name, which Explorer "
                    f"and Finder may hide. Save it as plain text, named {found[1]}."
                )
        # A lone script is the entry point under any name.
        elif (found := _COPY.fullmatch(path)) and [path] != scripts:
            original = found[1] + found[2]
            yield (
                f"{path} is named like a copy, and is not used as {original}. "
                f"If it is the one that you mean, rename it {original}."
            )


def _garbled(files: Mapping[str, File]) -> Iterator[str]:
    # The name of a wrapping folder, which is gone by now, does no harm.
    if names := [path for path, file in files.items() if file.is_garbled and not path.isascii()]:
        yield (
            f"The archive's names are not in UTF-8, so {names[0]!r} may not be the name that you "
            "gave that file. Make the archive with `arena pack`, or keep to ASCII in names."
        )


def _empty_submodules(files: Mapping[str, File], paths: set[str]) -> Iterator[str]:
    if ".gitmodules" in files:
        text = files[".gitmodules"].read(MAX_MANIFEST_BYTES).decode(errors="replace")
        for line in text.splitlines():
            key, _, folder = map(str.strip, line.partition("="))
            if key == "path" and folder not in paths:
                yield (
                    f"{folder[:200]} is a git submodule, and none of its files are in the bot. "
                    "Run `git submodule update --init` in a clone."
                )


def _stand_ins(files: Mapping[str, File], paths: set[str]) -> Iterator[str]:
    starts: dict[int, bytes] = {}  # Copies of one file are read once, and a tar only forward.
    for path, file in sorted(files.items(), key=lambda item: item[1].order):
        if id(file) not in starts:
            starts[id(file)] = file.read(START_BYTES)
        if cause := stand_in(path, starts[id(file)], paths):
            yield cause
