"""Founding a club, joining it, and leaving it."""

from django.db import transaction
from django.db.models import Q

from ..models.accounts import User
from ..models.clubs import Club, Student, new_invitation
from ..models.names import is_slug
from ..queries.accounts import holder_of
from ..queries.clubs import USED_INVITATION, awaiting, find_invitation
from ..queries.groups import owners_for
from ..refusals import RefusedError
from .accounts import lock_contests
from .groups import follow_roster, give_pseudonym, leave_clubs_group, update_places


def club_named(slug: str) -> Club | None:
    """Founded now if it is new. No name means no club: the contest is public."""
    if not slug:
        return None
    if not is_slug(slug):
        raise RefusedError("A club's name has 1 to 40 letters, digits, hyphens or underscores.")
    return Club.objects.get_or_create(slug=slug.lower())[0]


def renew_invitation(club: Club) -> None:
    """The old link stops working. Members stay."""
    club.invitation = new_invitation()
    club.save(update_fields=["invitation"])


@transaction.atomic
def join(invitation: str, member: User) -> Club:
    """One who was removed gets their bots' places back."""
    club, student = find_invitation(invitation)
    lock_contests()
    club.members.add(member)
    give_pseudonym(club, member)
    if student is not None and student.user != member:
        _claim(student, member)
        student.user = member
        follow_roster(club, [student])
    update_places(club, owners_for(member))
    return club


@transaction.atomic
def join_by_email(email: str) -> list[Club]:
    """Whoever has verified it joins each class that has it on the roster."""
    if (member := holder_of(email)) is None or not member.is_active:
        return []
    lock_contests()
    return [
        join(student.invitation, member)
        for student in awaiting(email)
        if student.removed != member and not student.club.students.filter(user=member).exists()
    ]


def _claim(student: Student, member: User) -> None:
    roster = student.club.students
    if other := roster.filter(user=member).exclude(pk=student.pk).first():
        raise RefusedError(
            f"This invitation is for {student}, but your account is on the roster as {other}."
        )
    if not roster.filter(Q(user=None) | Q(user=member), pk=student.pk).update(
        user=member, removed=None
    ):
        raise RefusedError(USED_INVITATION)


@transaction.atomic
def remove_member(club: Club, member: User) -> None:
    lock_contests()
    club.members.remove(member)
    leave_clubs_group(club, member)
    update_places(club, owners_for(member))
    # Their line of the roster stays, for another account or for theirs, under a new link.
    club.students.filter(user=member).update(user=None, removed=member, invitation=new_invitation())
