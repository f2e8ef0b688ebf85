"""Listing a zip, a tar.gz or a lone .py file. The content decides which, not the name."""

import gzip
import posixpath
import stat
import struct
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import IO, Any, Final, TypeAlias, cast

from ..errors import ArchiveError
from .members import MEGABYTE, ArchiveLimits, File, Link, clean_path, refuse_special

Entries: TypeAlias = Iterator[tuple[str, File | Link | None]]
"""Each path, with None for a folder."""

_OTHER_FORMATS: Final = {
    b"Rar!": "a RAR archive",
    b"7z\xbc\xaf": "a 7-Zip archive",
    b"\xfd7zXZ": "compressed with xz",
    b"BZh": "compressed with bzip2",
    b"\x28\xb5\x2f\xfd": "compressed with Zstandard",
}
_ACCEPTED: Final = "Send a zip, a tar.gz or one .py file."
_DAMAGE: Final = (
    zipfile.BadZipFile,
    tarfile.TarError,
    gzip.BadGzipFile,
    zlib.error,
    struct.error,
    EOFError,
    NotImplementedError,
    OverflowError,
    RecursionError,
    ValueError,
)


@contextmanager
def reading_archive() -> Iterator[None]:
    """The many ways in which the standard library reports damage, as one error."""
    try:
        yield
    except _DAMAGE as error:
        raise ArchiveError(
            f"The archive is damaged or cut short ({str(error)[:200]}). Make it again."
        ) from None


class _Bounded:
    """A file that refuses huge reads: zipfile and tarfile load an index of any claimed size."""

    def __init__(self, file: IO[bytes] | gzip.GzipFile, most: int, limits: ArchiveLimits) -> None:
        self._file = file
        self._most = most
        self._limits = limits

    def read(self, size: int = -1) -> bytes:
        # Headers count too, or a long run of them could unpack without end.
        self._limits.check_unpacked(0, self._file.tell() - 2048 * self._limits.files)
        if size > self._most:
            raise ArchiveError(
                f"The archive's index is far too large. It may hold {self._limits.files:,} files."
            )
        return self._file.read(size)

    def seek(self, offset: int, whence: int = 0) -> int:
        if whence == 0 and not 0 <= offset < 2**40:
            raise EOFError("an entry lies outside the file")
        return self._file.seek(offset, whence)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)


def list_entries(file: IO[bytes], name: str, limits: ArchiveLimits) -> Entries:
    size = file.seek(0, 2)
    limits.check_packed(size)
    file.seek(0)
    start = file.read(512)
    file.seek(0)
    if not start:
        raise ArchiveError(f"{name} is empty. {_ACCEPTED}")
    if start.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _zip_entries(cast(IO[bytes], _Bounded(file, MEGABYTE + 512 * limits.files, limits)))
    if start.startswith(b"\x1f\x8b"):
        return _tar_entries(_Bounded(gzip.GzipFile(fileobj=file, mode="rb"), MEGABYTE, limits))
    if start[257:262] == b"ustar":
        return _tar_entries(_Bounded(file, MEGABYTE, limits))
    if name.lower().endswith(".py"):
        return iter([(clean_path(name[:-3].rpartition("/")[2] + ".py"), File.of(file.read()))])
    kind = next((kind for magic, kind in _OTHER_FORMATS.items() if start.startswith(magic)), None)
    raise ArchiveError(f"{name} is {kind or 'not an archive'}. {_ACCEPTED}")


def _zip_entries(file: IO[bytes]) -> Entries:
    archive = zipfile.ZipFile(file)
    for order, info in enumerate(archive.infolist()):
        name = info.filename
        if not info.flag_bits & 0x800:
            with suppress(UnicodeError):  # macOS writes UTF-8 without saying so.
                name = name.encode("cp437").decode()
        kind = stat.S_IFMT(info.external_attr >> 16)
        if info.flag_bits & 0x41:
            raise ArchiveError("The zip is encrypted. Make it again without a password.")
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ArchiveError(
                f"{name[:200]!r} uses an unusual compression method. Make the zip with Deflate."
            )
        if name.endswith(("/", "\\")) or kind == stat.S_IFDIR:
            yield clean_path(name), None
        elif kind == stat.S_IFLNK:
            with archive.open(info) as link:
                yield clean_path(name), Link(link.read(1024).decode(errors="replace"))
        elif kind in (0, stat.S_IFREG):
            yield clean_path(name), File(info.file_size, partial(archive.open, info), order)
        else:
            raise refuse_special(name)


def _tar_entries(file: _Bounded) -> Entries:
    archive = tarfile.open(fileobj=cast(IO[bytes], file), mode="r:", encoding="utf-8")  # noqa: SIM115
    for order, info in enumerate(archive):
        path = clean_path(info.name)
        if info.isdir():
            yield path, None
        elif info.issym():
            yield path, Link(info.linkname)
        elif info.islnk():
            climb = "../" * path.count("/")
            yield path, Link(posixpath.join(climb, clean_path(info.linkname)))
        elif info.isreg() and info.size >= 0:
            opener = partial(archive.extractfile, info)
            yield path, File(info.size, opener, order)  # type: ignore[arg-type]
        else:
            raise refuse_special(info.name)
    # tarfile takes a header that is cut short or corrupt for the end of the archive.
    file.seek(archive.offset)
    if file.read(512) != bytes(512):
        raise EOFError("the tar has no proper end")
    while file.read(MEGABYTE):  # Reaching the end makes gzip compare its checksum.
        pass
