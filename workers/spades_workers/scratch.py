"""A worker's folder for unpacked bots and replays in the making."""

import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """A worker locks its folder for as long as it lives, so an unlocked one is a dead worker's."""
    parent.mkdir(mode=0o700, exist_ok=True)
    with _locked(parent, wait=True):
        for folder in parent.iterdir():
            with suppress(OSError), _locked(folder, wait=False):
                shutil.rmtree(folder)
        own = Path(tempfile.mkdtemp(dir=parent))
        held = os.open(own, os.O_RDONLY)
        fcntl.flock(held, fcntl.LOCK_EX)
    try:
        yield own
    finally:
        shutil.rmtree(own, ignore_errors=True)
        os.close(held)


@contextmanager
def _locked(folder: Path, *, wait: bool) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        yield
    finally:
        os.close(descriptor)
