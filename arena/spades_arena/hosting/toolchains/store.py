"""The toolchains on one machine's disk.

Each language is a link to a folder that never changes. A new one is made beside it, and the link
is then moved, so a build or a match that is under way keeps the files that it began with.
"""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from pydantic import TypeAdapter

from .compilers import Compiler
from .languages import LANGUAGES

_RECORD: Final = "compiler.json"


@dataclass(frozen=True)
class Toolchain:
    language: str
    compiler: Compiler
    folder: Path

    @property
    def missing(self) -> list[Path]:
        """What the host has removed or moved since."""
        return [path for path in self.compiler.programs if not path.exists()]

    def save(self) -> None:
        (self.folder / _RECORD).write_bytes(TypeAdapter(Compiler).dump_json(self.compiler))


def stored_toolchains(home: Path) -> Iterator[Toolchain]:
    for language in LANGUAGES:
        folder = (home / language).resolve()
        with suppress(FileNotFoundError):
            record = (folder / _RECORD).read_bytes()
            yield Toolchain(language, TypeAdapter(Compiler).validate_json(record), folder)


def working_toolchains(home: Path) -> dict[str, Toolchain]:
    return {each.language: each for each in stored_toolchains(home) if not each.missing}


def toolchain_versions(home: Path) -> dict[str, str]:
    return {name: each.compiler.version for name, each in working_toolchains(home).items()}


@contextmanager
def replacing(home: Path, language: str) -> Iterator[Path]:
    """An empty folder that takes the language's place if the block succeeds."""
    with _locked(home):
        link = home / language
        _clear(home, language, but=link.resolve())
        fresh = Path(tempfile.mkdtemp(prefix=f".{language}-", dir=home)).resolve()
        try:
            yield fresh
            open_to_all(fresh)
        except BaseException:
            shutil.rmtree(fresh, ignore_errors=True)
            raise
        (fresh / "link").symlink_to(fresh.name)
        (fresh / "link").replace(link)


def remove(home: Path, language: str) -> bool:
    """Whether there was one."""
    if not (home / language).is_symlink():
        return False
    with _locked(home):
        (home / language).unlink()
        _clear(home, language, but=None)
    return True


def open_to_all(folder: Path) -> None:
    """A sandbox's user must be able to read it, whatever the host's umask."""
    for path in (folder, *folder.rglob("*")):
        if not path.is_symlink():
            path.chmod(0o755 if path.stat().st_mode & 0o100 else 0o644)


def _clear(home: Path, language: str, but: Path | None) -> None:
    for folder in home.glob(f".{language}-*"):
        if folder.resolve() != but:
            shutil.rmtree(folder)


@contextmanager
def _locked(home: Path) -> Iterator[None]:
    import fcntl  # Windows lacks it, and `arena doctor` reads this module there too.

    home.mkdir(parents=True, exist_ok=True)
    with (home / ".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield
