"""The first program in a build's sandbox. It builds in /tmp, and packs as `arena pack` would.

Its standard input is a socket, on which it is sent a `Request` and sends back the archive. The
build can take this process over, so what comes back is trusted no more than an upload.
"""

import json
import os
import pickle
import re
import shlex
import shutil
import subprocess
import sys
import tarfile
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Final

from spades_arena.bots.archives.bundle import Bundle
from spades_arena.bots.archives.folders import list_folder
from spades_arena.bots.archives.manifest import MANIFEST, Manifest
from spades_arena.bots.archives.members import ArchiveLimits
from spades_arena.errors import ArchiveError
from spades_arena.sandbox.mounts import BOT_FOLDER
from spades_arena.sandbox.platforms import Platform
from spades_arena.sandbox.process import describe_status
from spades_arena.sandbox.program import PACKAGES_FOLDER

from .languages import CRATE_CHECKSUMS, Language, Lock

TOOLCHAIN_FOLDER: Final = "/arena/toolchain"
WARM_CACHE: Final = "warm.tar"
_SCRATCH: Final = Path("/tmp")
HOME: Final = _SCRATCH / "home"
BUILD_FOLDER: Final = _SCRATCH / "build"
_STARTERS_OWN: Final = re.compile(r"/(bot|static[-_]build)([-./]|$)")


@dataclass(frozen=True)
class Request:
    manifest: Manifest
    language: Language
    environment: dict[str, str]
    platform: Platform
    limits: ArchiveLimits
    wants_warm_cache: bool
    """In place of the bot, when a toolchain is being made."""


def main() -> None:
    request: Request = pickle.load(sys.stdin.buffer)
    os.environ.update(request.environment, HOME=str(HOME))
    try:
        _lay_out(request.language)
        _run(request.manifest.build)
        bundle = _built(request)
        # Through a file, since a zip that is written to a stream does not state its sizes.
        with tempfile.TemporaryFile() as packed, os.fdopen(os.dup(0), "wb") as out:
            if request.wants_warm_cache:
                _send_warm_cache(request.language, out)
            else:
                bundle.pack(packed)
                request.limits.check_packed(packed.tell())
                packed.seek(0)
                shutil.copyfileobj(packed, out)
    except (ArchiveError, OSError) as error:
        sys.exit(str(error))


def _lay_out(language: Language) -> None:
    HOME.mkdir()
    BUILD_FOLDER.mkdir()
    if (warm := Path(TOOLCHAIN_FOLDER, WARM_CACHE)).exists():
        with tarfile.open(warm) as cache:
            cache.extraction_filter = lambda member, _: member
            cache.extractall(_SCRATCH)
    _copy(Path(TOOLCHAIN_FOLDER, "start"), _SCRATCH)
    _copy(Path(BOT_FOLDER), BUILD_FOLDER)
    _forget_file_checksums()
    if language.carried and (BUILD_FOLDER / language.carried).exists():
        if language.relink:
            _run(language.relink)
    elif language.lock and (BUILD_FOLDER / language.lock.file).is_file():
        _fit_lock(language.lock, BUILD_FOLDER / language.carried)


def _forget_file_checksums() -> None:
    """Cargo would refuse a crate whose .envrc was left out, or whose line ends git changed.

    The checksum of the whole crate stays, since Cargo.lock is compared with it.
    """
    for file in BUILD_FOLDER.rglob(CRATE_CHECKSUMS):
        with suppress(ValueError, TypeError):  # Cargo says what is wrong with it.
            file.write_text(json.dumps(json.loads(file.read_bytes()) | {"files": {}}))


def _fit_lock(lock: Lock, installed: Path) -> None:
    """The author's own is kept if it can be met. There is one afterwards in either case."""
    check = subprocess.run(
        lock.check, cwd=BUILD_FOLDER, stdin=subprocess.DEVNULL, capture_output=True
    )
    shutil.rmtree(installed, ignore_errors=True)  # By the check.
    if check.returncode:
        print(f"{lock.file} cannot be met here, so it is written again with the server's versions.")
        (BUILD_FOLDER / lock.file).unlink()
        _run(lock.renew)


def _copy(source: Path, target: Path) -> None:
    for path in source.rglob("*"):
        if path.is_file():
            copy = target / path.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, copy)


def _run(command: tuple[str, ...]) -> None:
    print(f"$ {shlex.join(command)}")
    try:
        status = subprocess.run(command, cwd=BUILD_FOLDER, stdin=subprocess.DEVNULL).returncode
    except OSError as error:
        raise ArchiveError(
            f"Could not start {command[0]}: {error.strerror}. Check `build` in {MANIFEST}."
        ) from None
    if status:
        print()  # Its last line may lack an end.
        raise ArchiveError(f"{command[0]} {describe_status(status)}.")


def _built(request: Request) -> Bundle:
    include = request.manifest.include
    if include and (BUILD_FOLDER / PACKAGES_FOLDER).exists():
        include += (PACKAGES_FOLDER,)
    entries = list_folder(BUILD_FOLDER, include, request.manifest.run)
    return Bundle.of_entries(entries, request.platform, request.limits)


def _send_warm_cache(language: Language, out: IO[bytes]) -> None:
    """The oldest file first: a sandbox cannot set dates, and cargo needs only their order.

    The starter itself is left out, so that no build can mistake it for the author's bot.
    """
    files = [
        path
        for folder in language.warm
        for path in (_SCRATCH / folder).rglob("*")
        if path.is_file() and not _STARTERS_OWN.search(str(path))
    ]
    with tarfile.open(fileobj=out, mode="w|") as cache:
        for path in sorted(files, key=lambda each: each.stat().st_mtime_ns):
            cache.add(path, path.relative_to(_SCRATCH))
