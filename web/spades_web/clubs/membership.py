"""Founding a club, joining it, and leaving it."""

from django.db import transaction

from ..accounts.models import User
from ..ladders.entries import retire
from ..ladders.models import LISTED, Entry
from ..names import is_slug
from ..refusals import MissingError, RefusedError
from ..tournaments.entering import withdraw_everywhere
from ..tournaments.models import Entrant
from .models import Club, new_invitation


def club_named(slug: str) -> Club | None:
    """Founded now if it is new. No name means no club: the contest is public."""
    if not slug:
        return None
    if not is_slug(slug):
        raise RefusedError("A club's name has 1 to 40 letters, digits, hyphens or underscores.")
    return Club.objects.get_or_create(slug=slug.lower())[0]


def club_inviting(invitation: str) -> Club:
    club = Club.objects.filter(invitation=invitation).first() if is_slug(invitation) else None
    if club is None:
        raise MissingError("This invitation is not valid. Ask the organiser for the current link.")
    return club


def renew_invitation(club: Club) -> None:
    """The old link stops working. Members stay."""
    club.invitation = new_invitation()
    club.save(update_fields=["invitation"])


@transaction.atomic
def remove_member(club: Club, member: User) -> None:
    club.members.remove(member)
    for entry in Entry.objects.filter(ladder__club=club, bot__owner=member, state__in=LISTED):
        retire(entry.ladder, entry.bot)
    withdraw_everywhere(Entrant.objects.filter(tournament__club=club, bot__owner=member))
