"""Where archives and replays are kept."""

import os
import shutil
import tempfile
from pathlib import Path

from django.core.files import File
from django.core.files.storage import FileSystemStorage, default_storage


class DurableStorage(FileSystemStorage):
    """A file appears whole or not at all, and is on disk before the row that names it."""

    def _save(self, name: str, content: "File[bytes]") -> str:
        path = Path(self.path(name))
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, prefix=".partial-", delete=False) as file:
            try:
                for chunk in content.chunks():
                    file.write(chunk)
                file.flush()
                os.fsync(file.fileno())
                Path(file.name).replace(path)
            finally:
                Path(file.name).unlink(missing_ok=True)
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
        return name


def store(name: str, source: Path) -> str:
    with source.open("rb") as file:
        return default_storage.save(name, File(file))


def fetch(name: str, target: Path) -> Path:
    with default_storage.open(name) as stored, target.open("wb") as copy:
        shutil.copyfileobj(stored, copy)
    return target
