"""Listing a zip, a tar.gz or a lone .py file. The content decides which, not the name."""

import gzip
import posixpath
import re
import stat
import struct
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import IO, Final, TypeAlias, cast

from spades_arena.errors import ArchiveError

from .bounded import BoundedFile, BoundedTar
from .members import MEGABYTE, ArchiveLimits, File, Link, clean_path, is_clutter, refuse_special
from .stand_ins import stand_in

Entries: TypeAlias = Iterator[tuple[str, File | Link | None]]
"""Each path, with None for a folder."""

_OTHER_FORMATS: Final = {
    b"Rar!": "a RAR archive",
    b"7z\xbc\xaf": "a 7-Zip archive",
    b"\xfd7zXZ": "compressed with xz",
    b"BZh": "compressed with bzip2",
    b"\x28\xb5\x2f\xfd": "compressed with Zstandard",
}
_MAX_TAR_EXTRAS: Final = 64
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


def list_entries(file: IO[bytes], name: str, limits: ArchiveLimits) -> Entries:
    size = file.seek(0, 2)
    limits.check_packed(size)
    file.seek(0)
    start = file.read(512)
    file.seek(0)
    if not start:
        raise ArchiveError(f"{name} is empty. {_ACCEPTED}")
    if start.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _zip_entries(BoundedFile(file, limits), size)
    if start.startswith(b"\x1f\x8b"):
        unzipped = gzip.GzipFile(fileobj=file, mode="rb")
        with reading_archive():
            if not _is_tar(unzipped.read(512)):
                raise ArchiveError(f"{name} is compressed with gzip, but holds no tar. {_ACCEPTED}")
        unzipped.seek(0)
        return _tar_entries(BoundedTar(unzipped, limits))
    if _is_tar(start):
        return _tar_entries(BoundedTar(file, limits))
    if name.lower().endswith(".py"):
        return iter([(_script_name(name), File.of(file.read()))])
    if cause := stand_in(name, start):
        raise ArchiveError(cause)
    if name.lower().endswith((".py.txt", ".py.rtf")):
        raise ArchiveError(
            f"An editor added {name[-4:]} to the name of {name}, which Explorer and Finder may "
            f"hide. Save it as plain text, named {name[:-4]}."
        )
    kind = next((kind for magic, kind in _OTHER_FORMATS.items() if start.startswith(magic)), None)
    raise ArchiveError(f"{name} is {kind or 'not an archive'}. {_ACCEPTED}")


def _is_tar(start: bytes) -> bool:
    return start[257:262] == b"ustar"


def _script_name(name: str) -> str:
    """Its own where that will do, so that tracebacks name the file that its author knows."""
    own = re.split(r"[/\\]", name)[-1][:-3] + ".py"
    with suppress(ArchiveError, UnicodeError):
        if not is_clutter(own):
            return clean_path(own)
    return "bot.py"


def _zip_name(info: zipfile.ZipInfo) -> tuple[str, bool]:
    """The name, and whether it is in a code page."""
    if not info.flag_bits & 0x800:
        try:
            return info.filename.encode("cp437").decode(), False  # As macOS writes UTF-8.
        except UnicodeError as error:
            return info.filename, isinstance(error, UnicodeDecodeError)
    return info.filename, False


def _zip_entries(file: BoundedFile, size: int) -> Entries:
    archive = zipfile.ZipFile(cast(IO[bytes], file))
    # Entries that share their bytes could each take as long to read as the whole archive.
    if sum(info.compress_size for info in archive.infolist()) > size:
        raise zipfile.BadZipFile("its entries overlap")
    for order, info in enumerate(archive.infolist()):
        name, is_garbled = _zip_name(info)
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
            opener = partial(archive.open, info)
            yield clean_path(name), File(info.file_size, opener, order, is_garbled)
        else:
            raise refuse_special(name)


def _tar_entries(file: BoundedTar) -> Entries:
    archive = tarfile.open(fileobj=cast(IO[bytes], file), mode="r:", encoding="utf-8")  # noqa: SIM115
    for order, info in enumerate(archive):
        file.next_entry()
        # tarfile keeps these for every entry, each with its own copy of the archive's.
        if len(archive.pax_headers) + len(info.sparse or ()) > _MAX_TAR_EXTRAS:
            raise file.index_too_large()
        info.pax_headers = {}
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
            is_garbled = re.search("[\udc80-\udcff]", info.name) is not None
            yield path, File(info.size, opener, order, is_garbled)  # type: ignore[arg-type]
        else:
            raise refuse_special(info.name)
    file.listing = False
    # tarfile takes a header that is cut short or corrupt for the end of the archive.
    file.seek(archive.offset)
    if file.read(512) != bytes(512):
        raise EOFError("the tar has no proper end")
    while file.read(MEGABYTE):  # Reaching the end makes gzip compare its checksum.
        pass
