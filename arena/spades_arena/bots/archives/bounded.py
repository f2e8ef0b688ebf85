"""Files for zipfile and tarfile to read from. Left alone, both believe any size that they see."""

import gzip
import re
from typing import IO, Any, Final

from spades_arena.errors import ArchiveError

from .members import MEGABYTE, ArchiveLimits

_ENTRY_HEADER_BYTES: Final = 64 * 1024
# Before Python 3.11.10, tarfile takes quadratic time over a run of digits in a header.
_LONG_NUMBER: Final = re.compile(rb"(?<!\d)\d{128}")


class BoundedFile:
    def __init__(self, file: IO[bytes] | gzip.GzipFile, limits: ArchiveLimits) -> None:
        self._file = file
        self._limits = limits

    def read(self, size: int = -1) -> bytes:
        # Headers count too, or a long run of them could unpack without end.
        self._limits.check_unpacked(0, self._file.tell() - 2048 * self._limits.files)
        if size > MEGABYTE + 512 * self._limits.files:
            raise self.index_too_large()
        return self._file.read(size)

    def seek(self, offset: int, whence: int = 0) -> int:
        if whence == 0 and not 0 <= offset < 2**40:
            raise EOFError("an entry lies outside the file")
        return self._file.seek(offset, whence)

    def index_too_large(self) -> ArchiveError:
        return ArchiveError(
            f"The archive's index is far too large. Make it again as a plain zip of at most "
            f"{self._limits.files:,} files."
        )

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)


class BoundedTar(BoundedFile):
    """While a tar is listed its contents are skipped, so all that is read is headers."""

    def __init__(self, file: IO[bytes] | gzip.GzipFile, limits: ArchiveLimits) -> None:
        super().__init__(file, limits)
        self.listing = True
        self._room = MEGABYTE + 4096 * limits.files
        self.next_entry()

    def next_entry(self) -> None:
        self._entry_room = _ENTRY_HEADER_BYTES

    def read(self, size: int = -1) -> bytes:
        if not self.listing:
            return super().read(size)
        self._room -= size
        self._entry_room -= size
        if size < 0 or min(self._room, self._entry_room) < 0:
            raise self.index_too_large()
        header = super().read(size)
        if _LONG_NUMBER.search(header):
            raise ValueError("a header holds far too long a number")
        return header
