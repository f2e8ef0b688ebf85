"""Noticing a bot that is steered by an environment variable, which no sandbox would pass on."""

import os
import re
from typing import Final

from spades_arena.sandbox import mounts
from spades_arena.sandbox.program import PACKAGES_FOLDER, Program
from spades_protocol.constants import ADDRESS_VARIABLE

_SOURCES: Final = frozenset(".py .js .mjs .cjs .ts .go .rs .java .c .cc .cpp .h".split())
_LARGEST_SOURCE: Final = 256 * 1024
_READING: Final = re.compile(
    rb"\b(?:environ(?:\.get)?|[Gg]etenv|LookupEnv|env::var(?:_os)?|process\.env)\W{1,3}(\w+)"
)


def stray_variables(program: Program) -> list[str]:
    """Those that the bot's own source reads by name, and that are set here."""
    named: set[str] = set()
    for folder, folders, files in os.walk(program.folder):
        folders[:] = set(folders) - {PACKAGES_FOLDER, "node_modules", "vendor"}
        for path in (program.folder / folder / name for name in files):
            if path.suffix in _SOURCES and path.stat().st_size <= _LARGEST_SOURCE:
                named.update(name.decode() for name in _READING.findall(path.read_bytes()))
    given = {*mounts.ENVIRONMENT, *program.environment(), ADDRESS_VARIABLE}
    return sorted(name for name in named - given if name in os.environ)
