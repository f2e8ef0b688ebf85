"""Copying a starter into a new folder."""

from importlib import resources
from pathlib import Path
from typing import Final

from spades_arena.errors import UsageError

from ..archives.manifest import MANIFEST
from ..builds import approve
from .catalogue import STARTERS, language_named

_HERE: Final = Path(__file__).parent


def starter_files(language: str, *, monte_carlo: bool = False) -> dict[str, bytes]:
    """Each file's content by its path in the bot's folder. The example replaces the strategy."""
    language = language_named(language)
    source = _HERE / language
    files = {
        path.relative_to(source).as_posix(): path.read_bytes()
        for path in sorted(source.rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    }
    if language != "python":  # Which has the SDK instead.
        proto = resources.files("spades_protocol.v1") / "spades.proto"
        files["proto/spades.proto"] = proto.read_bytes()
    if monte_carlo:
        strategy = STARTERS[language].strategy
        files[strategy] = (_HERE / "monte_carlo" / Path(strategy).name).read_bytes()
    return files


def write_starter(folder: Path, language: str, *, monte_carlo: bool = False) -> list[str]:
    """Returns the names of the files."""
    language = language_named(language)
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UsageError(
            f"{folder} already exists and is not an empty folder. Choose another name."
        )
    names = copy_starter(folder, language, monte_carlo=monte_carlo)
    if MANIFEST in names:
        approve(folder)
    return names


def copy_starter(folder: Path, language: str, *, monte_carlo: bool = False) -> list[str]:
    files = starter_files(language, monte_carlo=monte_carlo)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return list(files)
