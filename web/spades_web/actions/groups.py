"""Forming a group, joining and leaving one, and giving a club's members pseudonyms."""

import secrets
from collections.abc import Iterable
from itertools import chain, count
from typing import Any, Final

from django.db import transaction
from django.utils.text import slugify

from ..models.accounts import User
from ..models.clubs import Club, Group, Student, new_invitation
from ..models.entries import Enrolment
from ..models.ladders import Ladder
from ..models.submissions import Submission
from ..models.tournaments import LIVE, Entrant, Tournament
from ..queries.access import is_in_club, is_member
from ..queries.groups import group_contests, home_of, invited_to, owners_for
from ..refusals import ForbiddenError, RefusedError
from .accounts import add_user, lock_contests
from .entrants import lock_tournament, take_back_walkovers
from .ratings import mark_ladders_changed

_COLOURS: Final = "amber azure coral ebony golden hazel indigo ivory jade olive ruby silver".split()
_BIRDS: Final = "crane finch heron ibis kite lark owl plover raven robin swift wren".split()


def update_places(club: Club | None, owners: Iterable[User]) -> None:
    """Their bots leave the contests that they are no longer in, and return to those they are."""
    own = {"bot__owner__in": list(owners)}
    enrolments = Enrolment.objects.filter(ladder__club=club, **own)
    mark_ladders_changed(enrolments)
    for enrolment in enrolments.select_related("ladder__club", "bot__owner"):
        enrolment.left_club = not is_member(enrolment.ladder, enrolment.bot.owner)
        enrolment.save(update_fields=["left_club"])
    entrants = Entrant.objects.filter(tournament__club=club, **own)
    for entrant in entrants.filter(tournament__status__in=LIVE).order_by("tournament"):
        entrant.left_club = not is_member(lock_tournament(entrant.tournament), entrant.bot.owner)
        entrant.save(update_fields=["left_club"])
    take_back_walkovers(entrants.all())


def _found(name: str, **fields: Any) -> Group:
    return Group.objects.create(owner=add_user(name, is_group=True), **fields)


def _is_free(name: str) -> bool:
    return not User.objects.filter(username__iexact=name).exists()


def _pseudonym() -> str:
    names = (
        f"{secrets.choice(_COLOURS)}-{secrets.choice(_BIRDS)}-{secrets.randbelow(900) + 100}"
        for _ in count()
    )
    return next(filter(_is_free, names))


def _current(person: User, home: dict[str, Any]) -> Group | None:
    return person.own_groups.filter(is_alias=False, **home).first()


def _home(group: Group) -> dict[str, Any]:
    return {"club": group.club, "ladder": group.ladder, "tournament": group.tournament}


def _put(person: User, home: dict[str, Any], group: Group | None) -> None:
    """Out of any group that they have there, and into this one."""
    owners, old = list(owners_for(person)), _current(person, home)
    if old == group:
        return
    if old:
        old.members.remove(person)
        old.invitation = old.invitation and new_invitation()  # Or they could let themselves in.
        old.save(update_fields=["invitation"])
    if group:
        group.members.add(person)
        owners.append(group.owner)
    update_places(home.get("club"), owners)


def _check_may_change(contests: Iterable[Ladder | Tournament]) -> None:
    """Or anyone could join the group with the best result."""
    for contest in contests:
        if contest.is_past_deadline and (isinstance(contest, Ladder) or contest.status in LIVE):
            raise RefusedError(f"Entries to {contest} are closed, so only staff can change groups.")


def _check_has_none(person: User, home: dict[str, Any]) -> None:
    if group := _current(person, home):
        raise RefusedError(f"You are in the group {group}. Leave it first.")


def _check_takes(contest: Ladder | Tournament, person: User) -> None:
    if not contest.group_size:
        raise RefusedError(f"{contest} has no groups. Its organiser can set a group size.")
    if not is_in_club(contest, person):
        raise RefusedError(f"{person} is not a member of {contest.club}.")


@transaction.atomic
def form_group(contest: Ladder | Tournament, founder: User, name: str) -> Group:
    lock_contests()
    _check_takes(contest, founder)
    home = home_of(contest)
    if (group := _current(founder, home)) and str(group) == name:  # The same form, sent twice.
        return group
    _check_has_none(founder, home)
    group = _found(name, **home, invitation=new_invitation())
    _check_may_change(group_contests(group))
    _put(founder, home, group)
    return group


@transaction.atomic
def join_group(invitation: str, person: User) -> Group:
    lock_contests()
    group = invited_to(invitation, person)
    if not group.members.contains(person):
        contests = group_contests(group)
        _check_may_change(contests)
        _check_has_none(person, _home(group))
        most = max((each.group_size or 0 for each in contests), default=0)
        if group.members.count() >= most:
            raise RefusedError(f"The group {group} is full. A group here has at most {most}.")
        _put(person, _home(group), group)
    return group


@transaction.atomic
def leave_group(group: Group, person: User, by: User) -> None:
    """The group keeps its bots. While it has no members, they do not play."""
    lock_contests()
    if not by.is_staff:
        if person != by:
            raise ForbiddenError("Only staff can take someone else out of a group.")
        if group.invitation is None:
            raise RefusedError(f"Staff chose the members of {group}. Ask them to move you.")
        _check_may_change(group_contests(group))
    if group.members.contains(person):
        _put(person, _home(group), None)


@transaction.atomic
def move(contest: Ladder | Tournament, person: User, name: str) -> Group:
    """For staff, whom no size or deadline binds. A new name founds a group."""
    lock_contests()
    _check_takes(contest, person)
    home = home_of(contest)
    named = Group.objects.filter(**home, is_alias=False, owner__username__iexact=name)
    group = named.first() or _found(name, **home)
    _put(person, home, group)
    return group


def leave_clubs_group(club: Club, member: User) -> None:
    _put(member, {"club": club}, None)


def _name_for(club: Club, title: str) -> str:
    """In a class with pseudonyms, a title would tell who is in the group."""
    stem = f"{club.slug.strip('-_')[:15]}-{slugify(title)[:19] or 'group'}".lstrip("-")
    names = chain([stem], (f"{stem}-{secrets.token_hex(2)}" for _ in count()))
    return _pseudonym() if club.pseudonyms else next(filter(_is_free, names))


def follow_roster(club: Club, students: Iterable[Student]) -> None:
    """Put each in the group that the roster gives, which is there before anyone has joined."""
    lock_contests()
    groups = {each.title.casefold(): each for each in Group.objects.filter(club=club)}
    for student in (each for each in students if each.group):
        if (title := student.group.casefold()) not in groups:
            groups[title] = _found(_name_for(club, title), club=club, title=student.group)
        if student.user:
            _put(student.user, {"club": club}, groups[title])


def give_pseudonym(club: Club, member: User) -> None:
    if club.pseudonyms:
        lock_contests()
        if not member.own_groups.filter(club=club, is_alias=True).exists():
            _found(_pseudonym(), club=club, is_alias=True).members.add(member)


@transaction.atomic
def set_pseudonyms(club: Club, wanted: bool) -> None:
    lock_contests()
    if club.pseudonyms == wanted:
        return
    uploads = Submission.objects.filter(ladder__club=club)
    entrants = Entrant.objects.filter(tournament__club=club)
    if uploads.exists() or entrants.exists():
        raise RefusedError(
            f"{club} has bots already, which its members know by name. Choose this before the "
            "first upload. Anyone can still rename their account."
        )
    club.pseudonyms = wanted
    club.save(update_fields=["pseudonyms"])
    if not wanted:
        Group.members.through.objects.filter(group__club=club, group__is_alias=True).delete()
    for group in Group.objects.filter(club=club).exclude(title="") if wanted else ():
        User.objects.filter(pk=group.pk).update(username=_pseudonym())
    for member in club.members.all():
        give_pseudonym(club, member)
