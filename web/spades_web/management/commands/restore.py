import shutil
import sys
import tempfile
from pathlib import Path
from typing import IO, Any

from django.core.management.base import BaseCommand, CommandParser

from spades_arena.errors import UsageError

from ...actions.restore import restore


class Command(BaseCommand):
    help = "Fill a new data folder or an empty database from a backup."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE.zip", help="- is standard input.")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        with _open(file) as backup:
            contents = restore(backup)
        self.stdout.write(f"Restored {contents.rows:,} rows and {contents.files:,} files.")


def _open(file: str) -> IO[bytes]:
    if file == "-":
        copy = tempfile.TemporaryFile()  # noqa: SIM115
        shutil.copyfileobj(sys.stdin.buffer, copy)  # A zip file is read from its end.
        return copy
    if not Path(file).is_file():
        raise UsageError(f"{file} is not a file. Name one that `arena admin backup` wrote.")
    return Path(file).open("rb")
