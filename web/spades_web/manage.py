"""`arena admin`: Django's management commands."""

import io
import os
import re
import sys
from collections.abc import Sequence
from typing import Final

from django.core.management import execute_from_command_line, get_commands, load_command_class
from django.db import OperationalError

from spades_arena.errors import ArenaError, UsageError
from spades_arena.text.printable import printable
from spades_engine import InvalidRulesError

from .config.startup import start_django

_WORK_ON_A_NEW_FOLDER: Final = ("adduser", "link", "ladder", "roster", "tournament")
_TAKE_A_PATH: Final = ("backup", "restore")
_NEED_A_SERVER: Final = ("audit", "backup", "erase", "prune")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    start_django()
    from .actions.setup import prepare, require_migrated

    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    if command in ("help", "-h", "--help") and len(sys.argv) <= 2:
        print(_help())
        return
    try:
        _check_is_text(sys.argv[1:] if command not in _TAKE_A_PATH else ())
        if command not in (*get_commands(), "help", "version") and not command.startswith("-"):
            raise UsageError(f"There is no command {command!r}. `arena admin help` lists them.")
        if command in _WORK_ON_A_NEW_FOLDER:
            prepare()
        if command in _NEED_A_SERVER and not {"-h", "--help"} & set(sys.argv):
            require_migrated()
        arguments = sys.argv[1:]
        if get_commands().get(command) == "spades_web":
            arguments.insert(1, "--skip-checks")  # They load every page, which doubles the wait.
        execute_from_command_line(["arena admin", *arguments])
    except OperationalError as error:
        _fail(f"The database cannot be used: {error}\nCheck DATABASE_URL, or the data folder.", 1)
    except (ArenaError, InvalidRulesError, OSError) as error:
        _fail(str(error), 2 if isinstance(error, UsageError | InvalidRulesError) else 1)


def _help() -> str:
    ours = sorted(name for name, app in get_commands().items() if app == "spades_web")
    lines = [f"  {name:<11} {load_command_class('spades_web', name).help}" for name in ours]
    return (
        "Usage: arena admin [--data DIR] COMMAND\n\n"
        + "\n".join(lines)
        + "\n\n`arena admin COMMAND --help` says more. Django's own commands, such as `check`, "
        "also run."
    )


def _check_is_text(arguments: Sequence[str]) -> None:
    """A file's name may be any bytes."""
    for word in arguments:
        if re.search("[\udc80-\udcff]", word) and not os.path.exists(word):  # noqa: PTH110
            raise UsageError(f"{os.fsencode(word)[:80]!r} is not UTF-8. Set the terminal to that.")


def _fail(message: str, status: int) -> None:
    print(f"Error: {printable(message)}", file=sys.stderr)
    sys.exit(status)


if __name__ == "__main__":
    main()
