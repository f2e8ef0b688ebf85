"""A bot's files once they are checked, ready to unpack or to pack."""

from __future__ import annotations

import codecs
import hashlib
import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Final

from spades_arena.errors import ArchiveError
from spades_arena.sandbox.platforms import Platform
from spades_arena.sandbox.program import Program

from ..requirements.carried import check_vendored
from .contents import tidy
from .entry_point import find_command
from .formats import Entries, list_entries, reading_archive
from .judge_use import judge_hash, judge_importer
from .manifest import MANIFEST, MAX_MANIFEST_BYTES, Manifest, read_manifest
from .members import MEGABYTE, ArchiveLimits, File
from .mishaps import find_mishaps
from .names import name_warnings

_CHUNK: Final = MEGABYTE // 2


@dataclass(frozen=True)
class Bundle:
    """The files are read on demand, so an archive must stay open while its bundle is in use."""

    files: Mapping[str, File]
    manifest: Manifest
    command: tuple[str, ...]

    @classmethod
    def of_entries(cls, entries: Entries, platform: Platform, limits: ArchiveLimits) -> Bundle:
        with reading_archive():
            return cls.of_files(tidy(entries, limits), platform)

    @classmethod
    def of_files(cls, files: Mapping[str, File], platform: Platform) -> Bundle:
        """Raises `ArchiveError` unless the bot could be started on that platform."""
        with reading_archive():
            try:
                manifest = manifest_among(files).on(platform.name)
                command = find_command(manifest.run, files, platform)
            except ArchiveError as error:
                raise ArchiveError("\n".join([*find_mishaps(files), str(error)])) from None
        check_vendored(manifest.requirements or (), files, platform)
        return cls(files, manifest, command)

    @classmethod
    def of_archive(
        cls, file: IO[bytes], name: str, platform: Platform, limits: ArchiveLimits
    ) -> Bundle:
        return cls.of_entries(list_entries(file, name, limits), platform, limits)

    @classmethod
    def of_contents(cls, contents: Mapping[str, bytes], platform: Platform) -> Bundle:
        entries = ((path, File.of(content)) for path, content in contents.items())
        return cls.of_entries(entries, platform, ArchiveLimits())

    def warnings(self) -> tuple[str, ...]:
        with reading_archive():
            return (*find_mishaps(self.files), *name_warnings(self.manifest.name))

    def check_packed_size(self, limits: ArchiveLimits) -> None:
        with tempfile.TemporaryFile() as packed:
            self.pack(packed)
            limits.check_packed(packed.tell())

    def _in_order(self) -> Iterator[tuple[str, File]]:
        return iter(sorted(self.files.items(), key=lambda item: (item[1].order, item[0])))

    def unpack(self, folder: Path, label: str) -> Program:
        """Write the files into a new folder. Anyone may read them, as a sandbox's user must."""
        folder.mkdir()
        written: dict[int, Path] = {}
        with reading_archive():
            for path, file in self._in_order():
                target = folder / path
                target.parent.mkdir(parents=True, exist_ok=True)
                earlier = written.setdefault(id(file), target)
                if earlier is target:
                    with file.open() as source, target.open("wb") as copy:
                        shutil.copyfileobj(source, copy, _CHUNK)
                else:
                    shutil.copyfile(earlier, target)
                _mend_script(target)
        # Archives lose execute bits, and one set on a file that is no program does no harm.
        for each in (folder, *folder.rglob("*")):
            each.chmod(0o755)
        digest = hashlib.sha256()
        for path in sorted(self.files):
            with (folder / path).open("rb") as unpacked:
                digest.update(
                    path.encode() + b"\0" + hashlib.file_digest(unpacked, "sha256").digest()
                )
        if judge_importer(self.files):
            digest.update(judge_hash().encode())
        content_hash = f"sha256:{digest.hexdigest()}"
        return Program(label, folder, self.command, content_hash, params=self.manifest.params)

    def pack(self, out: IO[bytes]) -> None:
        """Write a zip. The same files always give the same bytes."""
        with reading_archive(), zipfile.ZipFile(out, "w") as archive:
            for path, file in self._in_order():
                info = zipfile.ZipInfo(path)
                info.create_system = 3  # Unix, also on Windows, or the mode would not be read.
                info.compress_type, info.external_attr = zipfile.ZIP_DEFLATED, 0o100755 << 16
                with file.open() as source, archive.open(info, "w") as copy:
                    shutil.copyfileobj(source, copy, _CHUNK)


def manifest_among(files: Mapping[str, File]) -> Manifest:
    manifest = Manifest()
    for path in files:
        if path.lower() == MANIFEST:
            manifest = read_manifest(files[path].read(MAX_MANIFEST_BYTES + 1))
    return manifest


def _mend_script(path: Path) -> None:
    """A shell chokes on the line ends and the byte-order mark that Windows editors write."""
    with path.open("rb") as file:
        # In Rust, #![ opens an attribute.
        is_script = re.match(rb"#!(?!\[)", file.read(6).removeprefix(codecs.BOM_UTF8))
    if (is_script or path.suffix.lower() == ".sh") and path.stat().st_size < MEGABYTE:
        content = path.read_bytes()
        if b"\0" not in content:  # A script may carry a zip behind it.
            path.write_bytes(content.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n"))


def unreadable(error: OSError) -> ArchiveError:
    return ArchiveError(f"Could not use {error.filename or 'a file'}: {error.strerror}.")
