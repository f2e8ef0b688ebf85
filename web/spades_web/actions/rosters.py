"""Bringing a club's roster up to date from a class list."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import Final

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from ..models.clubs import Club, Student, new_invitation
from ..models.contests import LARGEST_GROUP
from ..queries.accounts import verified_among
from ..queries.groups import group_contests
from ..refusals import RefusedError
from .accounts import lock_contests
from .class_lists import ClassList, RosterLine
from .clubs import join_by_email
from .groups import follow_roster, update_places

FIELDS: Final = ("name", "student_id", "email", "group")
_AGREEMENTS: Final = (
    *(("name", "email", "ID"), ("name", "email"), ("name", "ID"), ("ID", "email")),
    *(("name",), ("email",), ("ID",)),
)
"""What a line and a student may have in common, the surest first. IDs do get mixed up."""


@dataclass
class RosterImport:
    added: list[Student] = field(default_factory=list)
    changed: list[Student] = field(default_factory=list)
    """Each has `was`: the old values of the fields that change."""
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


def keys_of(student: Student | RosterLine) -> dict[str, str]:
    """What tells students apart, the surest first. A spreadsheet may have dropped leading zeros."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", student.name.casefold()))
    keys = {
        "ID": student.student_id.casefold().lstrip("0") or student.student_id[:1],
        "email": student.email.casefold(),
        "name": " ".join(sorted(plain.replace(",", " ").replace("-", " ").split())) or plain,
    }
    return {kind: value for kind, value in keys.items() if value}


def _without_repeats(lines: Iterable[RosterLine]) -> list[RosterLine]:
    """A student may be listed once for each section. Two who cannot be told apart are refused."""
    seen: dict[tuple[str, str], RosterLine] = {}
    for line in lines:
        kind, value = next(iter(keys_of(line).items()))
        key = kind, line.name.casefold() if kind == "name" else value
        first = seen.setdefault(key, line)
        if first is not line and (kind == "name" or first.name != line.name):
            raise RefusedError(
                f"Lines {first.line} and {line.line} have the same {kind}. "
                "Give each student an ID of their own."
            )
    return list(seen.values())


def pair_up(lines: list[RosterLine], roster: list[Student]) -> dict[int, Student]:
    """By line."""
    everyone: list[RosterLine | Student] = [*lines, *roster]
    keys = {each: keys_of(each) for each in everyone}
    shared_ids = {keys[each].get("ID") for each in lines} & {
        keys[each].get("ID") for each in roster
    }

    def are_two_people(line: RosterLine, student: Student) -> bool:
        """Of two that share only a name or an email."""
        one, other = keys[line], keys[student]
        ids = {one.get("ID"), other.get("ID")}
        differ = {kind for kind in one.keys() & other.keys() if one[kind] != other[kind]}
        return "email" in differ or ("ID" in differ and not ids & shared_ids)

    paired: dict[int, Student] = {}
    for kinds in _AGREEMENTS:
        taken, index = set(paired.values()), defaultdict(list)
        for student in roster:
            if student not in taken and keys[student].keys() >= set(kinds):
                index[tuple(map(keys[student].get, kinds))].append(student)
        for line in (each for each in lines if each.line not in paired):
            found = alike = index[tuple(map(keys[line].get, kinds))]
            if kinds in (("name",), ("email",)):
                found = [each for each in alike if not are_two_people(line, each)]
            if len(found) > 1:
                raise RefusedError(f"Line {line.line} could be either of two students. Add its ID.")
            if found:
                paired[line.line] = found[0]
                alike.remove(found[0])
    return paired


def _is_same_person(line: RosterLine, student: Student, names: set[str]) -> bool:
    """A name may be corrected, or changed beside the same email, but never to a classmate's."""
    new, old = keys_of(line), keys_of(student)
    if new["name"] == old["name"] or new["name"] in names:
        return new["name"] == old["name"]
    shorter, longer = sorted((set(each["name"].split()) for each in (new, old)), key=len)
    is_typo = SequenceMatcher(None, new["name"], old["name"]).ratio() >= 0.9
    return is_typo or shorter <= longer or new.get("email", "") == old.get("email")


def _update(student: Student, line: RosterLine) -> None:
    before = {name: getattr(student, name) for name in FIELDS}
    student.name, student.email = line.name, line.email or student.email
    if line.group and line.group.casefold() != student.group.casefold():
        student.group = line.group
    if line.student_id and keys_of(line)["ID"] != keys_of(student).get("ID"):
        student.student_id = line.student_id
    student.student_id = max(student.student_id, line.student_id, key=len)
    if student.pk:
        student.was = {name: old for name, old in before.items() if old != getattr(student, name)}


def _check_ids(listed: dict[int, Student], missing: list[Student]) -> None:
    ids = Counter(keys_of(each).get("ID") for each in (*listed.values(), *missing))
    for line, student in listed.items():
        if student.student_id and ids[keys_of(student)["ID"]] > 1:
            raise RefusedError(
                f"Line {line} gives {student} the ID {student.student_id}, which another student "
                "on the roster has. Put both in the file, with their own IDs."
            )


def class_list_for(club: Club, text: str, choices: Iterable[str] = ()) -> ClassList:
    """Unless the club plays in groups, a column of them may be only its tutorials."""
    return ClassList(text, [*["group="] * (not group_contests(club)), *choices])


def _make_room_for_groups(club: Club, roster: list[Student], *, dry_run: bool) -> None:
    """With no group size yet, the contests that are still open get the largest group's."""
    sizes = Counter(each.group.casefold() for each in roster if each.group)
    allowed = max((each.group_size or 0 for each in group_contests(club)), default=0)
    for title, size in sizes.most_common(1):
        if size > (allowed or LARGEST_GROUP):
            raise RefusedError(
                f"The group {title!r} would have {size} students, and a group here has at most "
                f"{allowed or LARGEST_GROUP}. Raise the group size, or read no column as the group."
            )
        if not (allowed or dry_run):
            is_open = Q(deadline=None) | Q(deadline__gt=timezone.now())
            for contests in (club.ladder_set, club.tournament_set):
                contests.filter(is_open).update(group_size=max(size, 2))
            update_places(club, club.members.all())


@transaction.atomic
def import_roster(club: Club, lines: list[RosterLine], *, dry_run: bool) -> RosterImport:
    """Doing it again changes nothing. Nobody is removed, and no account or link changes hands."""
    lines = _without_repeats(lines)
    lock_contests()
    roster = list(club.students.select_related("user").order_by("pk"))
    paired, done = pair_up(lines, roster), RosterImport()
    names, listed = {keys_of(each)["name"] for each in roster}, set(paired.values())
    done.missing = [student for student in roster if student not in listed]
    for line in lines:
        student = paired.setdefault(line.line, Student(club=club))
        if student.pk and not _is_same_person(line, student, names):
            if student.user:
                raise RefusedError(
                    f"Line {line.line} would give the account {student.user} of {student} to "
                    f"{line.name}. Correct the line, or remove that member first."
                )
            student.invitation = new_invitation()
        _update(student, line)
        group = done.changed if student.was else done.unchanged
        (group if student.pk else done.added).append(student)
    _check_ids(paired, done.missing)
    regrouped = [*done.added, *(each for each in done.changed if "group" in each.was)]
    if any(each.group for each in regrouped):
        _make_room_for_groups(club, [*paired.values(), *done.missing], dry_run=dry_run)
    if not dry_run:
        Student.objects.bulk_create(done.added, batch_size=500)
        Student.objects.bulk_update(done.changed, [*FIELDS, "invitation"], batch_size=200)
        follow_roster(club, regrouped)
        waiting = {each.email.lower(): each for each in paired.values() if not each.user}
        for email in verified_among(waiting):
            join_by_email(email)
            waiting[email].refresh_from_db(fields=["user"])
    return done


def strike_off(club: Club, number: int) -> None:
    """Their link stops working. An account that accepted it stays a member."""
    club.students.filter(pk=number).delete()
