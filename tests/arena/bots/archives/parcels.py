"""Making archives, and opening them as a server would."""

import io
import stat
import tarfile
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path

import pytest

from spades_arena.bots.archives.bundle import Bundle
from spades_arena.bots.archives.members import ArchiveLimits
from spades_arena.errors import ArchiveError
from spades_arena.sandbox.platforms import BUILT_IN_PACKAGES, Platform

WORKERS = Platform(
    "linux-x86_64", "3.11", frozenset({"python", "node"}), frozenset(BUILT_IN_PACKAGES), "2.36"
)
LIMITS = ArchiveLimits()
CLEAN = {
    "bot.toml": b'run = ["python", "src/main.py"]\n',
    "src/main.py": b"print('hello')\n",
    "data/weights.bin": bytes(range(256)) + b"\r\n",
}
FULL_MANIFEST = """\
name = "finesse"
ladder = "open"
run = ["./bot"]
build = ["make"]
include = ["./bot", 'data\\*']
requirements = ["scipy>=1.14"]

[target.Darwin-arm64]
build = ["make", "mac"]
"""


@dataclass(frozen=True)
class Special:
    """In place of a file's content: an entry of another `stat` type."""

    kind: int
    target: str = ""


FOLDER = Special(stat.S_IFDIR)
_TAR_TYPES = {
    stat.S_IFDIR: tarfile.DIRTYPE,
    stat.S_IFLNK: tarfile.SYMTYPE,
    stat.S_IFREG: tarfile.LNKTYPE,
    stat.S_IFCHR: tarfile.CHRTYPE,
    stat.S_IFBLK: tarfile.BLKTYPE,
    stat.S_IFIFO: tarfile.FIFOTYPE,
}


def link(target):
    return Special(stat.S_IFLNK, target)


def hard_link(target):
    return Special(stat.S_IFREG, target)


def elf(processor=0x3E):
    return b"\x7fELF\x02\x01\x01".ljust(18, b"\0") + processor.to_bytes(2, "little")


def zip_of(files, method=zipfile.ZIP_DEFLATED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, content in files.items():
            info = zipfile.ZipInfo(name)
            if isinstance(content, Special):
                info.external_attr, content = content.kind << 16, content.target
            archive.writestr(info, content, method)
    return out.getvalue()


def tar_of(files, mode="w:gz", **options):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode=mode, **options) as archive:
        for name, content in files.items():
            info = tarfile.TarInfo(name)
            if isinstance(content, Special):
                info.type, info.linkname, content = _TAR_TYPES[content.kind], content.target, b""
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    data = out.getvalue()
    return data[:4] + bytes(4) + data[8:] if mode == "w:gz" else data  # Without gzip's time stamp.


either_format = pytest.mark.parametrize("pack", [zip_of, tar_of])


def under(prefix, files=CLEAN):
    return {prefix + name: content for name, content in files.items()}


def write_files(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Special):
            path.symlink_to(content.target)
        else:
            path.write_bytes(content)
    return folder


@dataclass(frozen=True)
class Opened:
    command: tuple
    files: dict
    content_hash: str


def unpacked(bundle):
    """Whatever the archive, nothing but plain files is written, and only in the bot's folder."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "a", "b", "bot")
        folder.parent.mkdir(parents=True)
        try:
            program = bundle.unpack(folder, "bot")
        finally:
            written = [path for path in Path(scratch).rglob("*") if not path.is_dir()]
            assert all(folder in path.parents for path in written)
        assert {path.lstat().st_mode for path in written} == {stat.S_IFREG | 0o755}
        files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in written}
    return Opened(program.command, files, program.content_hash)


def opened(data, name="bot.zip", platform=WORKERS, limits=LIMITS):
    with tempfile.TemporaryFile() as file:
        file.write(data)
        return unpacked(Bundle.of_archive(file, name, platform, limits))


def refusal(*arguments, **options):
    with pytest.raises(ArchiveError) as caught:
        opened(*arguments, **options)
    return str(caught.value)
