"""Who a visitor is, and whom they may act for."""

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser

from ..models.accounts import User
from ..models.contests import Contest
from ..models.tournaments import Admission, Tournament
from ..refusals import ForbiddenError
from .groups import owner_in, owners_for, people_of

Visitor = AbstractBaseUser | AnonymousUser


def is_staff(visitor: Visitor) -> bool:
    return isinstance(visitor, User) and visitor.is_staff


def signed_in(visitor: Visitor) -> User:
    if not isinstance(visitor, User):
        raise ForbiddenError("Sign in first.")
    return visitor


def require_staff(visitor: Visitor) -> None:
    if not is_staff(visitor):
        raise ForbiddenError("Only staff can do this.")


def own_ids(visitor: Visitor) -> list[int]:
    """The owners whose bots are the visitor's own."""
    if not isinstance(visitor, User):
        return []
    return list(owners_for(visitor).values_list("pk", flat=True))


def entering_as(contest: Contest, visitor: Visitor) -> int | None:
    """The owner whose deadline and limits are the visitor's."""
    return owner_in(contest, visitor).pk if isinstance(visitor, User) else None


def acts_for(visitor: Visitor, owner_id: int) -> bool:
    """Archives, notes and logs are for the owner, or its members, and staff."""
    return is_staff(visitor) or owner_id in own_ids(visitor)


def require_owner(visitor: Visitor, owner_id: int, what: object) -> None:
    if not acts_for(visitor, owner_id):
        raise ForbiddenError(f"Only the owner of {what} can do this.")


def is_in_club(contest: Contest, person: User) -> bool:
    return contest.club is None or person.is_staff or contest.club.members.contains(person)


def is_member(contest: Contest, owner: User) -> bool:
    """Whether its bots may play. Someone in a group has no entries beside the group's."""
    is_chosen = isinstance(contest, Tournament) and contest.admission != Admission.OPEN
    if owner.is_house or (is_chosen and contest.club is None):
        return True
    return any(
        is_in_club(contest, person) and owner_in(contest, person) == owner
        for person in people_of(owner)
    )
