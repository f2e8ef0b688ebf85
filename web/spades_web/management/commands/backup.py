import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from spades_arena.errors import UsageError

from ...actions.backup import BackupContents, back_up
from ...config.storage import written_whole


class Command(BaseCommand):
    help = "Write the database, the archives and the replays to one file. The server may run."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE.zip", help="- is standard output.")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        contents = back_up(sys.stdout.buffer) if file == "-" else _to_file(Path(file))
        for name in contents.missing:
            print(f"Left out, since the storage no longer has it: {name}", file=sys.stderr)
        report = sys.stderr if file == "-" else self.stdout
        report.write(f"Saved {contents.rows:,} rows and {contents.files:,} files.\n")


def _to_file(path: Path) -> BackupContents:
    if not path.parent.is_dir() or (path.exists() and not path.is_file()):
        raise UsageError(f"Cannot write {path}. Name a file in a folder that exists.")
    with written_whole(path) as file:
        return back_up(file)
