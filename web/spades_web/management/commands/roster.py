import json
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from spades_arena.errors import UsageError

from ...actions.class_lists import PARTS, ClassList
from ...actions.roster_files import MOST_BYTES, roster_text
from ...actions.rosters import class_list_for, import_roster
from ...config.links import from_the_command_line
from ...models.clubs import Student
from ...queries.clubs import club_names, find_club
from ...refusals import MissingError, RefusedError


class Command(BaseCommand):
    help = "Import a class list from CSV or .xlsx, and print each student's personal invitation."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("club", metavar="CLUB")
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--column",
            action="append",
            default=[],
            metavar="PART=COLUMN",
            help=f"Read a column, by heading or number, as one of: {', '.join(PARTS)}.",
        )
        parser.add_argument("--dry-run", action="store_true", help="Only say what would change.")
        parser.add_argument("--json", dest="as_json", action="store_true")

    def handle(
        self, *args: Any, club: str, file: Path, dry_run: bool, as_json: bool, **more: Any
    ) -> None:
        if not file.is_file():
            raise UsageError(f"{file} is not a file. Name the class list, as CSV or .xlsx.")
        try:
            with file.open("rb") as content:
                text = roster_text(content.read(MOST_BYTES + 1))
            read = class_list_for(found := find_club(club), text, more["column"])
            if not as_json:
                self._say_columns(read)
            done = import_roster(found, read.students(), dry_run=dry_run)
        except MissingError as error:
            known = f" The clubs are: {', '.join(club_names())}." if club_names() else ""
            raise UsageError(
                f"{error}{known} To found one: arena admin ladder SLUG --club NAME"
            ) from None
        except RefusedError as error:
            raise RefusedError(f"{file}: {error}") from None
        groups = {change: list(map(_cells, group)) for change, group in done.groups().items()}
        if as_json:
            self.stdout.write(json.dumps(groups | read.report(), indent=2))
            return
        for change, group in groups.items():
            for cells in group:
                link = f"joined as {cells['member']}" if cells["member"] else cells["invitation"]
                who = f"{cells['name']:<30} {cells['student_id']:<12}"
                who += f" {cells['group']:<12}" if cells["group"] else ""
                was = "".join(f" (was {old or 'blank'})" for old in cells["was"].values())
                self.stdout.write(f"{change:<10}{who} {link or ''}".rstrip() + was)
        if read.skipped:
            self.stdout.write(f"Not students: {', '.join(read.skipped[:20])}.")
        self.stdout.write(f"{done}{' Nothing was imported, since this is a dry run.' * dry_run}")

    def _say_columns(self, read: ClassList) -> None:
        if used := [f"{heading} as {PARTS[part]}" for heading, part in read.columns if part]:
            self.stdout.write(f"Read: {', '.join(used)}.")
        if unused := [heading for heading, part in read.columns if not part]:
            self.stdout.write(f"Not read: {', '.join(unused)}. To read one: --column PART=COLUMN")


def _cells(student: Student) -> dict[str, Any]:
    return {
        "name": student.name,
        "student_id": student.student_id,
        "email": student.email,
        "group": student.group,
        "member": student.user.username if student.user else None,
        "invitation": from_the_command_line(student.invitation_path) if student.pk else None,
        "was": dict(student.was),
    }
