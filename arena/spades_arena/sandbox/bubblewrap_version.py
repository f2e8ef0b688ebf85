"""What the installed bubblewrap can do. It is asked, since its error messages mislead."""

import re
import shutil
import subprocess
from contextlib import suppress
from functools import cache
from typing import Final

OLDEST: Final = (0, 6)
_WITH_SIZE: Final = (0, 7)


@cache
def _version_of(program: str) -> tuple[int, ...] | None:
    with suppress(OSError, subprocess.SubprocessError):
        said = subprocess.check_output(
            [program, "--version"], stderr=subprocess.DEVNULL, timeout=10
        )
        if version := re.search(rb"(\d+)\.(\d+)", said):
            return tuple(map(int, version.groups()))
    return None


def _is_older_than(version: tuple[int, int]) -> bool:
    return (_version_of(shutil.which("bwrap") or "bwrap") or version) < version


def is_too_old() -> bool:
    return _is_older_than(OLDEST)


def can_size_tmp() -> bool:
    """If not, as on Ubuntu 22.04, what a bot writes there is watched from outside."""
    return not _is_older_than(_WITH_SIZE)
