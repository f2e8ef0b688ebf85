"""Reading a class list's columns and students, as spreadsheets and course systems save them."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, Final

from spades_arena.text.printable import printable

from ..refusals import RefusedError

MOST_STUDENTS: Final = 5000
PARTS: Final = {
    "name": "the whole name",
    "first": "the first name",
    "last": "the last name",
    "id": "the ID",
    "email": "the email",
    "group": "the group",
}
_HEADING_WITHIN: Final = 30
_MOST_COLUMNS: Final = 100
_HEADINGS: Final = {
    "name": "name, full name, student name, student, display name, sortable name",
    "first": "first name, first, given name, given names, forename, first names, vorname",
    "last": "last name, last, surname, family name, nachname",
    "id": (
        "student id, student number, student no, id number, sis user id, org defined id, "
        "matriculation number, matrikelnummer, candidate number, sid, id"
    ),
    "email": "email, email address, mail, student email",
    "group": "project group, group name, group, groups, team name, team, gruppe",
}
"""Only a first guess, which the teacher can change. Canvas has two IDs, so the best come first."""
_NO_STUDENTS: Final = ("points possible", "student, test", "test student", "date", "points")
_LONGEST: Final = {"name": 200, "student_id": 64, "email": 254, "group": 80}


@dataclass(frozen=True)
class RosterLine:
    line: int
    name: str
    student_id: str
    email: str
    group: str = ""


class ClassList:
    """Each of `choices` is PART=COLUMN, by heading or number. `PART=` reads no column."""

    def __init__(self, text: str, choices: Iterable[str] = ()) -> None:
        chosen = dict(map(_choice, choices))
        try:
            self.separator, start = _find_heading(text, chosen.values())
            rows = list(islice(_rows(text, self.separator, strict=True), start, None))
        except csv.Error as error:
            raise RefusedError(
                f"The file is not valid CSV: {error}. Is a quote left open?"
            ) from None
        (self.heading_line, self.heading), *self._rows = rows
        places = {part: self._place_of(column) for part, column in chosen.items() if column}
        guessed = _guess(self.heading).items()
        self.places = places | {
            part: at for part, at in guessed if part not in chosen and at not in places.values()
        }
        has_half = len({"first", "last"} & self.places.keys()) == 1
        if has_half and "name" in self.places.keys() - chosen:
            # Beside a column of first names, "Name" holds the last name, and the other way round.
            self.places["first" if "last" in self.places else "last"] = self.places.pop("name")
        self.skipped: list[str] = []
        """The rows that `students` took for no student."""

    def _place_of(self, column: str) -> int:
        headings = [each.casefold() for each in self.heading]
        if column.casefold() in headings:
            return headings.index(column.casefold())
        if re.fullmatch("[0-9]{1,4}", column) and 1 <= int(column) <= len(headings):
            return int(column) - 1
        known = _tidy(", ".join(self.heading))[:500]
        raise RefusedError(f"There is no column {column[:60]!r}. The columns are: {known}.")

    @property
    def columns(self) -> list[tuple[str, str]]:
        """Each one's heading, and the part that it is read as, if any."""
        parts = {at: part for part, at in self.places.items()}
        return [
            (_tidy(heading)[:60] or f"Column {at + 1}", parts.get(at, ""))
            for at, heading in enumerate(self.heading[:_MOST_COLUMNS])
        ]

    def report(self) -> dict[str, Any]:
        columns = [{"heading": heading, "part": part or None} for heading, part in self.columns]
        return {"columns": columns, "skipped": self.skipped}

    def students(self) -> list[RosterLine]:
        if not ("name" in self.places or {"first", "last"} <= self.places.keys()):
            raise RefusedError(
                "The file has no heading that is known to name the students. Say which column "
                'does, or call it "Name".'
            )
        self.skipped = []
        found = (self._student(line, cells) for line, cells in self._rows if cells != self.heading)
        students = list(filter(None, found))
        if not students:
            raise RefusedError("The file has a heading, but no students under it.")
        if len(students) > MOST_STUDENTS:
            raise RefusedError(
                f"A roster may have {MOST_STUDENTS:,} students, not {len(students):,}."
            )
        return students

    def _student(self, line: int, cells: list[str]) -> RosterLine | None:
        if any(cells[len(self.heading) :]):
            raise RefusedError(
                f"Line {line} has more cells than the heading. "
                "Put a name that has a comma in quotes."
            )
        given = {part: _tidy("".join(cells[at : at + 1])) for part, at in self.places.items()}
        group = given.pop("group", "")
        name = given.get("name") or _whole_name(given.get("first", ""), given.get("last", ""))
        # Such as a row of averages, whose label is all that it has of a student's cells.
        is_label = len(given) > 2 and sum(map(bool, given.values())) == 1 and "first" in given
        if name.lower() in _NO_STUDENTS or (name and is_label) or not any(given.values()):
            self.skipped.append(f"line {line} ({_tidy(name or ' '.join(cells))[:40]})")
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
        student = RosterLine(
            line, name, number, given.get("email", ""), group if re.search(r"\w", group) else ""
        )
        for part, most in _LONGEST.items():
            if len(getattr(student, part)) > most:
                raise RefusedError(f"On line {line}, a cell has more than {most} characters.")
        return student


def _choice(text: str) -> tuple[str, str]:
    part, equals, column = text.partition("=")
    if not equals or part.strip().lower() not in PARTS:
        raise RefusedError(
            f"{text[:60]!r} is not PART=COLUMN, as in id=Number. The parts are: {', '.join(PARTS)}."
        )
    return part.strip().lower(), column.strip()


def _tidy(cell: str) -> str:
    return printable(" ".join(cell.split()))


def _whole_name(first: str, last: str) -> str:
    """A column that is just "Name" may hold both parts after all."""
    if first.endswith(f" {last}") or last.startswith(f"{first} "):
        return max(first, last, key=len)
    return f"{first} {last}".strip()


def _rows(text: str, separator: str, *, strict: bool = False) -> Iterator[tuple[int, list[str]]]:
    """Those that are not empty or a mere rule, each with its line."""
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )
    for row in reader:
        if re.search(r"\w", "".join(row)):
            yield reader.line_num, [cell.strip() for cell in row]


def _letters(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.lower().replace("#", "number"))


def _guess(cells: list[str]) -> dict[str, int]:
    found, letters = {}, [_letters(cell) for cell in cells]
    for part, headings in _HEADINGS.items():
        if known := [each for each in map(_letters, headings.split(",")) if each in letters]:
            found[part] = letters.index(known[0])
    if {"first", "last"} <= found.keys():
        found.pop("name", None)
    return found


def _find_heading(text: str, chosen: Iterable[str]) -> tuple[str, int]:
    """The separator and the row with the most known headings, or else the first of the widest."""
    named = {column.casefold() for column in chosen if column and not column.isdecimal()}
    merits = {
        (separator, row): (
            len(_guess(cells)) + len(named & {cell.casefold() for cell in cells}),
            sum(map(bool, cells)),
        )
        for separator in ",;\t|"
        for row, (_, cells) in enumerate(islice(_rows(text, separator), _HEADING_WITHIN))
    }
    if not merits:
        raise RefusedError("The file is empty.")
    return max(merits, key=merits.__getitem__)
