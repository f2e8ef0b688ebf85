"""Commands that are printed for a user to paste."""

import shlex
import subprocess
import sys
from pathlib import Path

from ..printable import one_line


def command_line(command: str, *paths: str | Path, **flags: object) -> str:
    words = ["arena", *command.split()]
    words += (f"./{path}" if str(path).startswith("-") else str(path) for path in paths)
    for name, value in flags.items():
        words += (f"--{name}", str(value))
    quoted = subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
    return one_line(quoted)
