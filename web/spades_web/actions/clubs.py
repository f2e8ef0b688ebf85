"""Founding a club, joining it, and leaving it."""

from django.db import transaction

from ..models.accounts import Club, User, new_invitation
from ..models.entries import Enrolment
from ..models.names import is_slug
from ..models.tournaments import Entrant
from ..refusals import RefusedError
from .entrants import withdraw_everywhere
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


@transaction.atomic
def join(club: Club, member: User) -> None:
    """One who was removed gets their bots' places on its ladders back."""
    club.members.add(member)
    _note_membership(club, member, left_club=False)


@transaction.atomic
def remove_member(club: Club, member: User) -> None:
    club.members.remove(member)
    _note_membership(club, member, left_club=True)
    withdraw_everywhere(Entrant.objects.filter(tournament__club=club, bot__owner=member))
