"""Filling one column of the gradebook that Canvas or Moodle exported. Every other cell stays."""

import csv
import io
import re
from dataclasses import dataclass, field
from typing import Any

from ..models.clubs import Student
from ..refusals import RefusedError
from .class_lists import ClassList
from .rosters import keys_of, pair_up


@dataclass
class Gradebook:
    column: str
    csv: str = ""
    filled: int = 0
    warnings: list[str] = field(default_factory=list)


def _title(heading: str) -> str:
    """Canvas writes "Spades (4711)", and Moodle "Assignment: Spades (Real)"."""
    return re.sub(r"^[\w ]+: | \((\d+|real)\)$", "", " ".join(heading.casefold().split()))


def _column(read: ClassList, wanted: str) -> int:
    taken = set(read.places.values())
    headings = {at: each for at, each in enumerate(read.heading) if at not in taken}
    typed = " ".join(wanted.casefold().split())
    found = [at for at, each in headings.items() if each.casefold() == typed] or [
        at for at, each in headings.items() if _title(each) == typed
    ]
    if len(found) != 1:
        known = ", ".join(headings[at] for at in found or headings)[:800]
        raise RefusedError(
            f"The gradebook has {'several columns' if found else 'no column'} {wanted[:60]!r}. "
            f"Name one of these, or add the assignment and export it again: {known}."
        )
    if re.search(r"(?i)\((percentage|letter|feedback)\)$", heading := headings[found[0]]):
        raise RefusedError(
            f'{heading} does not hold marks. Export it with the display type "Real".'
        )
    return found[0]


def fill_gradebook(text: str, column: str, people: list[dict[str, Any]]) -> Gradebook:
    """`people` are a ladder's `roster_rows`. Lines are matched to them as a class list's are."""
    named = [each for each in people if each.get("name") and "mark" in each]
    if not named:
        raise RefusedError("A gradebook needs goals, and a roster to know its students by.")
    if all(each["mark"] is None for each in named):
        raise RefusedError("No mark is decided yet. That happens after the deadline.")
    read = ClassList(text, ["group="])
    lines, at = read.students(), _column(read, column)
    roster = [
        Student(pk=n, name=each["name"], student_id=each["student_id"], email=each.get("email", ""))
        for n, each in enumerate(named)
    ]
    paired, marks = pair_up(lines, roster), {}
    done = Gradebook(read.heading[at])
    for line in lines:
        person = named[paired[line.line].pk] if line.line in paired else None
        if person is None or person["mark"] is None:
            why = "has no mark yet" if person else "is not on the roster"
            done.warnings.append(f"{line.name} {why}, so that cell is left as it was.")
        else:
            marks[line.line] = person["mark"]
            if keys_of(line)["name"] != keys_of(paired[line.line])["name"]:
                done.warnings.append(
                    f"{line.name} is taken to be {person['name']}, by ID or email."
                )
            if person["check"]:
                done.warnings.append(f"Check {line.name}: {person['check']}.")
    found = set(paired.values())
    done.warnings += [f"{each} is not in the gradebook." for each in roster if each not in found]
    out, rows = io.StringIO(), csv.reader(io.StringIO(text, newline=""), delimiter=read.separator)
    for row in (each for each in rows if rows.line_num >= read.heading_line and any(each)):
        row += [""] * (len(read.heading) - len(row))
        if rows.line_num in marks:
            row[at] = str(marks[rows.line_num])
        elif row[0].strip() == "Points Possible":
            done.warnings[:0] = _scale_warning(row[at].strip(), named[0]["out_of"])
        csv.writer(out, delimiter=read.separator).writerow(row)
    done.csv, done.filled = out.getvalue(), len(marks)
    return done


def _scale_warning(possible: str, out_of: int) -> list[str]:
    if "read only" in possible:
        raise RefusedError("Canvas works that column out by itself. Name an assignment's.")
    if re.fullmatch(rf"{out_of}([.,]0*)?", possible):
        return []
    return [f"The column is out of {possible or 'nothing'}, but the goals add up to {out_of}."]
