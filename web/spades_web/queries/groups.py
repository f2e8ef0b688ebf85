"""Who owns a person's bots in a contest: their group, their pseudonym, or they themselves."""

from typing import Any

from django.db.models import Q, QuerySet

from ..models.accounts import User
from ..models.clubs import Club, Group
from ..models.contests import Contest
from ..models.ladders import Ladder
from ..models.names import is_slug
from ..models.tournaments import Tournament
from ..refusals import MissingError


def home_of(contest: Contest) -> dict[str, Any]:
    """The field of `Group` that ties one to this contest. A club's contests share their groups."""
    return {"club": contest.club} if contest.club else {str(contest._meta.model_name): contest}


def group_contests(where: Club | Group) -> list[Ladder | Tournament]:
    """Those in which a club's groups play, or one group does."""
    club = where if isinstance(where, Club) else where.club
    found: list[Ladder | Tournament | None] = []
    if club:
        found += [*club.ladder_set.order_by("pk"), *club.tournament_set.order_by("pk")]
    elif isinstance(where, Group):
        found += [where.ladder, where.tournament]
    return [each for each in found if each and each.group_size]


def stand_ins(contest: Contest) -> QuerySet[Group]:
    """Its groups, and then its club's pseudonyms."""
    if not (contest.group_size or (contest.club and contest.club.pseudonyms)):
        return Group.objects.none()
    found = Group.objects.filter(**home_of(contest), owner__is_erased=False)
    found = found if contest.group_size else found.filter(is_alias=True)
    return found.select_related("owner").order_by("is_alias", "owner__username")


def owner_in(contest: Contest, owner: User) -> User:
    group = stand_ins(contest).filter(members=owner).first()
    return group.owner if group else owner


def groups_by_member(contest: Contest) -> dict[User, Group]:
    """`owner_in` for everyone who has a group or a pseudonym."""
    groups = stand_ins(contest).reverse().prefetch_related("members")
    return {member: group for group in groups for member in group.members.all()}


def people_of(owner: User) -> list[User]:
    return list(owner.group.members.order_by("username")) if owner.is_group else [owner]


def owners_for(person: User) -> QuerySet[User]:
    """They themselves, their groups and their pseudonyms."""
    return User.objects.filter(Q(pk=person.pk) | Q(pk__in=person.own_groups.values("pk")))


def groups_for(person: User) -> QuerySet[Group]:
    """Only its members and staff know who is in a group."""
    groups = Group.objects.all() if person.is_staff else person.own_groups.all()
    return groups.filter(owner__is_erased=False).select_related("owner")


def groups_in(contest: Contest, person: User) -> QuerySet[Group]:
    known = stand_ins(contest).filter(pk__in=groups_for(person), is_alias=False)
    return known.prefetch_related("members")


def find_group(name: str, person: User) -> Group:
    named = groups_for(person).filter(owner__username__iexact=name, is_alias=False)
    if group := is_slug(name) and named.first():
        return group
    raise MissingError(f"You have no group {name[:40]!r}.")


def invited_to(invitation: str, person: User) -> Group:
    """A group's link admits nobody to its club."""
    group = Group.objects.filter(invitation=invitation).first() if is_slug(invitation) else None
    if group is None or (group.club and not group.club.members.contains(person)):
        raise MissingError(
            "This link to a group is not valid for you. If the group is in a class, accept your "
            "invitation to the class first. Otherwise, ask a member for the current link."
        )
    return group


def pseudonyms_in(club: Club) -> list[tuple[str, str]]:
    """Each, and the account whose it is."""
    aliases = Group.objects.filter(club=club, is_alias=True, members__clubs=club)
    return sorted(aliases.values_list("owner__username", "members__username"))
