"""Founding a club, joining it, and leaving it."""

from django.db import transaction
from django.db.models import Q

from ..models.accounts import User
from ..models.clubs import Club, Student, new_invitation
from ..models.entries import Enrolment
from ..models.names import is_slug
from ..models.tournaments import LIVE, Entrant
from ..queries.clubs import USED_INVITATION, find_invitation
from ..refusals import RefusedError
from .accounts import lock_owner
from .entrants import lock_tournament, take_back_walkovers
from .ratings import mark_ladders_changed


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


def _note_membership(club: Club, member: User, *, left_club: bool) -> None:
    enrolments = Enrolment.objects.filter(ladder__club=club, bot__owner=member)
    mark_ladders_changed(enrolments)
    enrolments.update(left_club=left_club)
    entrants = Entrant.objects.filter(tournament__club=club, bot__owner=member)
    for entrant in entrants.filter(tournament__status__in=LIVE).order_by("tournament"):
        lock_tournament(entrant.tournament)
        entrants.filter(pk=entrant.pk).update(left_club=left_club)
    take_back_walkovers(entrants.all())


@transaction.atomic
def join(invitation: str, member: User) -> Club:
    """One who was removed gets their bots' places back."""
    club, student = find_invitation(invitation)
    if student is not None:
        _claim(student, member)
    club.members.add(member)
    _note_membership(club, member, left_club=False)
    return club


def _claim(student: Student, member: User) -> None:
    lock_owner(member.pk)
    roster = student.club.students
    if other := roster.filter(user=member).exclude(pk=student.pk).first():
        raise RefusedError(
            f"This invitation is for {student}, but your account is on the roster as {other}."
        )
    if not roster.filter(Q(user=None) | Q(user=member), pk=student.pk).update(user=member):
        raise RefusedError(USED_INVITATION)


@transaction.atomic
def remove_member(club: Club, member: User) -> None:
    club.members.remove(member)
    _note_membership(club, member, left_club=True)
    # Their line of the roster stays, for another account or for theirs, under a new link.
    club.students.filter(user=member).update(user=None, invitation=new_invitation())
