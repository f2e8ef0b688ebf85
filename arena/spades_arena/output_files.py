"""Files that a user asks for: checked before the work that makes them, and written whole."""

import gzip
import os
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path

from .errors import HostError, UsageError


def check_writable(out: Path, option: str = "--out") -> None:
    if out.is_dir():
        raise UsageError(f"{out} is a folder. Give {option} the name of a file.")
    if not out.parent.is_dir():
        raise UsageError(f"The folder {out.parent} does not exist. Make it, or change {option}.")
    if not os.access(out if out.exists() else out.parent, os.W_OK):
        raise UsageError(f"You may not write to {out}. Change {option}.")


def save(path: Path, chunks: Iterable[bytes]) -> None:
    """Gzipped if the name ends in .gz. An older file stays whole until the new one is."""
    path = path.resolve() if path.is_symlink() and path.is_file() else path
    in_place = path.exists() and not path.is_file()  # A pipe or a device must not be replaced.
    partial = path if in_place else path.with_name(f".{os.getpid()}.partial{path.suffix}")
    try:
        with (
            partial.open("wb") as raw,
            gzip.GzipFile("", "wb", 6, raw, mtime=0)
            if path.suffix.lower() == ".gz"
            else nullcontext(raw) as file,
        ):
            for chunk in chunks:
                file.write(chunk)
        if not in_place:
            partial.replace(path)
    except OSError as error:
        source = "" if error.filename in (None, str(partial)) else f" ({error.filename})"
        raise HostError(f"Could not write {path}: {error.strerror or error}{source}.") from error
    finally:
        if not in_place:
            partial.unlink(missing_ok=True)
