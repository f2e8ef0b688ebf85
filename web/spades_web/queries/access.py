"""Who a visitor is, and whom they may act for."""

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser

from ..models.accounts import User
from ..models.contests import Contest
from ..refusals import ForbiddenError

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


def acts_for(visitor: Visitor, owner_id: int) -> bool:
    """Archives, notes and logs are for the owner and staff."""
    return isinstance(visitor, User) and (visitor.is_staff or visitor.pk == owner_id)


def require_owner(visitor: Visitor, owner_id: int, what: object) -> None:
    if not acts_for(visitor, owner_id):
        raise ForbiddenError(f"Only the owner of {what} can do this.")


def is_member(contest: Contest, owner: User) -> bool:
    club = contest.club
    return club is None or owner.is_house or owner.is_staff or club.members.contains(owner)
