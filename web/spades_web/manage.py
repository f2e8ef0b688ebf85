"""`arena admin`: Django's management commands."""

import sys
from typing import Final

from django.core.management import execute_from_command_line, get_commands
from django.db import OperationalError

from spades_arena.errors import ArenaError, UsageError
from spades_arena.text.printable import printable
from spades_engine import InvalidRulesError

from .config.startup import start_django

_WORK_ON_A_NEW_FOLDER: Final = ("adduser", "link", "ladder", "roster", "tournament")
_NEED_A_SERVER: Final = ("audit", "backup", "prune")


def main() -> None:
    start_django()
    from .actions.setup import prepare, require_migrated

    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    try:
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


def _fail(message: str, status: int) -> None:
    print(f"Error: {printable(message)}", file=sys.stderr)
    sys.exit(status)


if __name__ == "__main__":
    main()
