"""Bringing a club's roster up to date from a class list."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from django.db import transaction

from ..models.clubs import Club, Student
from ..refusals import RefusedError
from .roster_files import RosterLine, read_roster


@dataclass
class RosterImport:
    added: list[Student] = field(default_factory=list)
    changed: list[Student] = field(default_factory=list)
    unchanged: list[Student] = field(default_factory=list)
    missing: list[Student] = field(default_factory=list)
    """On the roster but not in the file. They stay, since a file may be of one section."""

    def groups(self) -> dict[str, list[Student]]:
        return vars(self)

    def __str__(self) -> str:
        told = list(self.groups().items())[:3]
        counts = ", ".join(f"{len(group)} {change}" for change, group in told) + "."
        kept = f" {len(self.missing)} not in the file, and kept." if self.missing else ""
        return counts + kept


def _keys(student: Student | RosterLine) -> dict[str, str]:
    """What tells students apart, the surest first. A spreadsheet may have dropped leading zeros."""
    keys = {
        "ID": student.student_id.casefold().lstrip("0") or student.student_id[:1],
        "email": student.email.casefold(),
        "name": student.name.casefold(),
    }
    return {kind: value for kind, value in keys.items() if value}


def _who(student: Student | RosterLine) -> tuple[str, str]:
    return student.name.casefold(), student.email.casefold()


def _without_repeats(lines: Iterable[RosterLine]) -> list[RosterLine]:
    """A student may be listed once for each section. Two who cannot be told apart are refused."""
    seen: dict[tuple[str, str], RosterLine] = {}
    for line in lines:
        kind, value = next(iter(_keys(line).items()))
        first = seen.setdefault((kind, value), line)
        if first is not line and (kind == "name" or first.name != line.name):
            raise RefusedError(
                f"Lines {first.line} and {line.line} have the same {kind}. "
                "Give each student an ID of their own."
            )
    return list(seen.values())


def _pair_up(lines: list[RosterLine], roster: list[Student]) -> dict[int, Student]:
    """By line. A weaker key counts only where no surer one says that they are two people."""
    paired: dict[int, Student] = {}
    kinds = ["ID", "email", "name"]
    for at, kind in enumerate(kinds):
        taken, index = set(paired.values()), defaultdict(list)
        for student in roster:
            if student not in taken:
                index[_keys(student).get(kind)].append(student)
        for line in lines:
            if line.line in paired or kind not in (keys := _keys(line)):
                continue
            surer = keys.keys() & kinds[:at]
            found = [each for each in index[keys[kind]] if not surer & _keys(each).keys()]
            if len(found) > 1:
                raise RefusedError(f"Line {line.line} could be either of two students. Add its ID.")
            if found:
                paired[line.line] = found[0]
                index[keys[kind]].remove(found[0])
    # An ID that is corrected: the name and the email are the same, and no line has the old one.
    taken = set(paired.values())
    left = {_who(student): student for student in roster if student not in taken and student.email}
    for line in lines:
        if line.line not in paired and _who(line) in left:
            paired[line.line] = left.pop(_who(line))
    return paired


@transaction.atomic
def import_roster(club: Club, text: str, *, dry_run: bool) -> RosterImport:
    """Doing it again changes nothing. Nobody is removed, and nobody's link changes."""
    lines = _without_repeats(read_roster(text))
    Club.objects.select_for_update(no_key=True).get(pk=club.pk)
    roster = list(club.students.select_related("user").order_by("pk"))
    paired, done = _pair_up(lines, roster), RosterImport()
    for line in lines:
        student = paired.get(line.line) or Student(club=club)
        before = student.name, student.student_id, student.email
        student.name, student.email = line.name, line.email or student.email
        if line.student_id and _keys(line)["ID"] != _keys(student).get("ID"):
            student.student_id = line.student_id
        student.student_id = max(student.student_id, line.student_id, key=len)
        if student.pk is None:
            done.added.append(student)
        elif before == (student.name, student.student_id, student.email):
            done.unchanged.append(student)
        else:
            done.changed.append(student)
    listed = set(paired.values())
    done.missing = [student for student in roster if student not in listed]
    if not dry_run:
        Student.objects.bulk_create(done.added, batch_size=500)
        Student.objects.bulk_update(done.changed, ["name", "student_id", "email"], batch_size=200)
    return done


def strike_off(club: Club, number: int) -> None:
    """Their link stops working. An account that accepted it stays a member."""
    club.students.filter(pk=number).delete()
