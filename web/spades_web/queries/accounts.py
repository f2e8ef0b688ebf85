"""Finding people and tokens, and the one-time links that stand in for mail."""

import hashlib
import re

from django.contrib.auth.tokens import default_token_generator
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import urlsafe_base64_encode

from spades_arena.bots.house.catalogue import OWNER

from ..models.accounts import Token, User
from ..models.names import NAME_PATTERN
from ..refusals import MissingError


def _owners() -> QuerySet[User]:
    return User.objects.filter(is_erased=False).exclude(username=OWNER)


def find_owner(name: str) -> User:
    """A person or a group, and never the house."""
    named = _owners().filter(username__iexact=name)
    if owner := re.fullmatch(NAME_PATTERN, name) and named.first():
        return owner
    raise MissingError(f"There is no account {name[:40]!r}.")


def find_user(name: str) -> User:
    if (user := find_owner(name)).is_group:
        raise MissingError(f"{user} is a group, and has no account. Name one of its members.")
    return user


def password_path(user: User) -> str:
    """It stops working after three days, or once the user sets a password or signs in."""
    number = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("set-password", args=[number, default_token_generator.make_token(user)])


def _first_admin_key() -> str:
    return salted_hmac("first admin", "", algorithm="sha256").hexdigest()[:32]


def _has_staff() -> bool:
    return User.objects.filter(is_staff=True).exists()


def first_admin_path() -> str | None:
    """None once there is any staff, which is also when the link stops working."""
    return None if _has_staff() else reverse("first-admin", args=[_first_admin_key()])


def check_first_admin_key(key: str, name: str = "") -> None:
    """`name` is the account asked for: the same request may come twice, from a double click."""
    others = User.objects.filter(is_staff=True).exclude(username=name.replace("\0", ""))
    if others.exists() or not constant_time_compare(key, _first_admin_key()):
        raise MissingError(
            "This link has been used, or is not the one that the server printed. "
            "The host can add an admin with: arena admin adduser NAME --staff"
        )


def token_digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def find_token(secret: str) -> Token | None:
    tokens = Token.objects.select_related("user").filter(user__is_active=True)
    return tokens.filter(digest=token_digest(secret)).first()


def people_named(search: str) -> QuerySet[User]:
    found = _owners().filter(is_group=False, username__icontains=search)
    return found.order_by("username").prefetch_related("bots")
