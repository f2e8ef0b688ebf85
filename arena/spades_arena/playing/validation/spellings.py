"""Names that find a file on Windows or macOS, but not on a server's Linux."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from typing import Final

from spades_arena.sandbox.program import PACKAGES_FOLDER, Program

_QUOTED: Final = re.compile(r"""(?=['"]([^'"\n]{1,300})['"])""")
_SOURCES: Final = (".py", ".js", ".mjs", ".cjs")
_SOURCE_BYTES: Final = 1024 * 1024
_MOST: Final = 10


class Spellings:
    def __init__(self, program: Program) -> None:
        found = {p.relative_to(program.folder).as_posix(): p for p in program.folder.rglob("*")}
        self._paths = {
            name: path
            for name, path in sorted(found.items())
            if name.partition("/")[0] != PACKAGES_FOLDER
        }
        self._exact = {*map(posixpath.basename, self._paths), *self._paths}
        self._folded = {name.casefold(): name for name in sorted(self._exact)}

    def in_failure(self, text: str) -> list[str]:
        """For the files that an error says are missing, in whatever language it is written."""
        missing = [
            line[-1000:]
            for line in text.splitlines()
            if re.search(r"no such file|not ?found|cannot find|can(no|')t open", line, re.I)
        ]
        names = [name for line in missing for name in _QUOTED.findall(line)]
        names += [name for line in missing for name in re.findall(r"[\w.\\/-]+\.\w+", line)]
        for module in re.findall(r"No module named '([\w.]{1,300})'", text):
            names += [module.replace(".", "/") + ending for ending in (".py", "")]
        return self._misspelt(names)

    def in_sources(self) -> list[str]:
        """For the names in quotes, which fail neither on a laptop nor in code that no trial ran."""
        return self._misspelt(name for name in self._quoted() if re.search(r"\w\.\w+$", name))

    def _quoted(self) -> Iterator[str]:
        room = _SOURCE_BYTES
        for path in self._paths.values():
            if path.suffix in _SOURCES and path.is_file() and path.stat().st_size <= room:
                room -= path.stat().st_size
                yield from _QUOTED.findall(path.read_text(encoding="utf-8", errors="replace"))

    def _misspelt(self, names: Iterable[str]) -> list[str]:
        found: dict[str, str] = {}
        for name in names:
            # From the longest end of the name, which may start with the bot's own folder.
            for start in (0, *(slash.end() for slash in re.finditer(r"[\\/]+", name))):
                asked = name[start:]
                if asked in self._exact:
                    break
                if real := self._folded.get(re.sub(r"\\+", "/", asked).casefold()):
                    found.setdefault(real, asked)
                    break
        return [misspelt(asked, real) for real, asked in list(found.items())[:_MOST]]


def misspelt(asked: str, real: str) -> str:
    rule = "only / divides folders" if "\\" in asked else "letter case matters"
    return f"The bot asks for {asked}, but its file is {real}. On a server {rule}."
