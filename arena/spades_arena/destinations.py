"""Checking where a result is to go before the work that makes it, so that none is lost."""

import os
from pathlib import Path

from .errors import UsageError


def check_writable(out: Path, option: str = "--out") -> None:
    if out.is_dir():
        raise UsageError(f"{out} is a folder. Give {option} the name of a file.")
    if not out.parent.is_dir():
        raise UsageError(f"The folder {out.parent} does not exist. Make it, or change {option}.")
    if not os.access(out if out.exists() else out.parent, os.W_OK):
        raise UsageError(f"You may not write to {out}. Change {option}.")
