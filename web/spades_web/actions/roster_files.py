"""Reading a class list, as spreadsheets and course systems save one."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Final

from spades_arena.errors import ArenaError
from spades_arena.text.decoding import decoded
from spades_arena.text.printable import printable

from ..refusals import RefusedError

MOST_BYTES: Final = 2 * 1024 * 1024
MOST_STUDENTS: Final = 5000
_HEADING_WITHIN: Final = 30
_HEADINGS: Final = {
    "name": "name, full name, student name, student, display name, sortable name",
    "first": "first name, first, given name, given names, forename, first names",
    "last": "last name, last, surname, family name",
    "id": (
        "student id, student number, student no, id number, sis user id, org defined id, "
        "matriculation number, candidate number, sid, id"
    ),
    "email": "email, email address, mail, student email",
}
"""The best first: Canvas has its own ID as well as the school's."""
_NO_STUDENTS: Final = ("points possible", "student, test", "test student")
_LONGEST: Final = {"name": 200, "student_id": 64, "email": 254}


@dataclass(frozen=True)
class RosterLine:
    line: int
    name: str
    student_id: str
    email: str


def roster_text(content: bytes, name: str = "The roster") -> str:
    if len(content) > MOST_BYTES:
        raise RefusedError(
            f"A roster may have {MOST_BYTES >> 20} MB. Keep only the columns needed."
        )
    try:
        return decoded(name, content)
    except ArenaError as error:
        raise RefusedError(f'{error} A spreadsheet calls that "CSV UTF-8".') from None


def read_roster(text: str) -> list[RosterLine]:
    try:
        separator, start, columns = _find_heading(text)
        rows = list(islice(_rows(text, separator, strict=True), start, None))
    except csv.Error as error:
        raise RefusedError(f"The file is not valid CSV: {error}. Is a quote left open?") from None
    (_, heading), *rows = rows
    students = [
        student
        for line, cells in rows
        if cells != heading and (student := _student(line, cells, len(heading), columns))
    ]
    if not students:
        raise RefusedError("The file has a heading, but no students under it.")
    if len(students) > MOST_STUDENTS:
        raise RefusedError(f"A roster may have {MOST_STUDENTS:,} students, not {len(students):,}.")
    return students


def _rows(text: str, separator: str, *, strict: bool = False) -> Iterator[tuple[int, list[str]]]:
    """Those that are not empty or a mere rule, each with its line."""
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )
    for row in reader:
        if re.search(r"\w", "".join(row)):
            yield reader.line_num, [cell.strip() for cell in row]


def _letters(heading: str) -> str:
    return re.sub("[^a-z]", "", heading.lower())


def _columns(cells: list[str]) -> dict[str, int]:
    found, letters = {}, [_letters(cell) for cell in cells]
    for part, headings in _HEADINGS.items():
        if known := [each for each in map(_letters, headings.split(",")) if each in letters]:
            found[part] = letters.index(known[0])
    return found if "name" in found or {"first", "last"} <= found.keys() else {}


def _find_heading(text: str) -> tuple[str, int, dict[str, int]]:
    """The separator, the row and its columns: those of the reading that knows the most."""
    readings = [
        (separator, row, _columns(cells))
        for separator in ",;\t|"
        for row, (_, cells) in enumerate(islice(_rows(text, separator), _HEADING_WITHIN))
    ]
    best = max(readings, key=lambda reading: len(reading[2]), default=None)
    if best is None or not best[2]:
        raise RefusedError(
            'The file has no heading that names the students. Call a column "Name", or two '
            '"First name" and "Last name". "Student ID" and "Email" are read too.'
        )
    return best


def _student(line: int, cells: list[str], width: int, columns: dict[str, int]) -> RosterLine | None:
    if any(cells[width:]):
        raise RefusedError(
            f"Line {line} has more cells than the heading. Put a name that has a comma in quotes."
        )
    given = {part: cells[at] if at < len(cells) else "" for part, at in columns.items()}
    given = {part: printable(" ".join(cell.split())) for part, cell in given.items()}
    first, last = given.get("first", ""), given.get("last", "")
    # Beside a column of first names, "Name" holds the last name.
    if "first" in given and "last" not in given:
        last = given["name"]
    name = f"{first} {last}".strip() if "first" in given else given["name"]
    if name.lower() in _NO_STUDENTS or not any(given.values()):
        return None
    # A spreadsheet keeps leading zeros as ="007" or '007, and Brightspace writes #007.
    number = re.sub(r"""^="(.*)"$|^['#]""", r"\1", given.get("id", ""))
    if not name:
        raise RefusedError(f"Line {line} has no name.")
    if re.fullmatch(r"(?i)\d([.,]\d+)?e\+\d+", number):
        raise RefusedError(
            f"On line {line}, a spreadsheet has rounded the ID to {number}. Format that column "
            "as text, fill it in again, and save."
        )
    student = RosterLine(line, name, number, given.get("email", ""))
    for part, most in _LONGEST.items():
        if len(getattr(student, part)) > most:
            raise RefusedError(f"On line {line}, a cell has more than {most} characters.")
    return student
