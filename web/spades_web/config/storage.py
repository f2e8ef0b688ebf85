"""Where archives and replays are kept."""

import hashlib
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from django.core.files import File
from django.core.files.storage import FileSystemStorage, default_storage

from spades_arena.errors import HostError

from ..refusals import MissingError


@contextmanager
def written_whole(path: Path) -> Iterator[IO[bytes]]:
    """Only its owner can read the file, and an older one stays whole until the new one is.

    Where the file system allows, it has no name until then, so that a kill leaves nothing.
    """
    partial = path.with_name(f".partial-{secrets.token_hex(8)}")
    try:
        descriptor = os.open(path.parent, os.O_TMPFILE | os.O_WRONLY, 0o600)
    except OSError:
        descriptor = os.open(partial, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
            if not partial.exists():  # Only when it is given a descriptor does `link` follow links.
                os.link(f"/proc/self/fd/{descriptor}", partial, src_dir_fd=descriptor)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


class DurableStorage(FileSystemStorage):
    """A file appears whole or not at all, and is on disk before the row that names it."""

    def _save(self, name: str, content: "File[bytes]") -> str:
        path = Path(self.path(name))
        path.parent.mkdir(parents=True, exist_ok=True)
        with written_whole(path) as file:
            file.writelines(content.chunks())
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
        return name


class StorageError(HostError):
    """The storage is full or out of reach, which says nothing about the file."""


@contextmanager
def _in_storage() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Each backend raises errors of its own.
        raise StorageError(f"The file storage failed: {error}") from error


def store(name: str, source: Path) -> str:
    with source.open("rb") as file:
        return store_file(name, File(file))


def store_file(name: str, file: "File[bytes]") -> str:
    with _in_storage():
        return default_storage.save(name, file)


def fetch(name: str, target: Path) -> Path:
    """Raises `FileNotFoundError` if the storage answers and has no such file."""
    with (
        _in_storage(),
        suppress(FileNotFoundError),
        default_storage.open(name) as stored,
        target.open("wb") as copy,
    ):
        shutil.copyfileobj(stored, copy)
        return target
    raise FileNotFoundError(f"{name} is missing from the file storage.")


class DamageError(HostError):
    """A stored file is lost or has changed. Only the host can put it back."""


def fetch_intact(name: str, sha256: str, target: Path) -> Path:
    """It is the copy that is checked, since that is what will be used."""
    try:
        with fetch(name, target).open("rb") as copy:
            if hash_of(File(copy)) != sha256:
                raise DamageError(f"{name} is damaged in the file storage.")
    except FileNotFoundError as error:
        raise DamageError(str(error)) from None
    return target


def hash_of(file: "File[bytes]") -> str:
    """It leaves the file at its start."""
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    file.seek(0)
    return digest.hexdigest()


def open_for_a_visitor(name: str, what: str, sha256: str | None = None) -> "File[bytes]":
    try:
        file = default_storage.open(name)
        if sha256 is None or hash_of(file) == sha256:
            return file
        file.close()
        trouble = "damaged in"
    except FileNotFoundError:
        trouble = "missing from"
    raise lost(what, trouble)


def lost(what: str, trouble: str) -> MissingError:
    return MissingError(
        f"{what} is {trouble} storage. The host can check for more with: arena admin audit"
    )


def remove(name: str) -> None:
    with _in_storage():
        default_storage.delete(name)


def discard(*names: str) -> None:
    """Files that no row names. One that stays only takes room, so a failure is no error."""
    for name in names:
        with suppress(StorageError):
            remove(name)
