"""Adding people, finding them, and the one-time links that stand in for mail."""

import re

from django.contrib.auth.tokens import default_token_generator
from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import urlsafe_base64_encode

from ..names import NAME_PATTERN
from ..refusals import MissingError, RefusedError, check
from .models import TAKEN, User


def add_user(name: str, password: str | None = None, *, staff: bool = False) -> User:
    user = User(username=name, is_staff=staff, is_superuser=staff)
    user.set_password(password)
    try:
        check(user)
        with transaction.atomic():
            user.save()
    except IntegrityError:
        raise RefusedError(TAKEN) from None
    except RefusedError as error:
        raise RefusedError(str(error).removeprefix("username: ")) from None
    return user


def find_user(name: str) -> User:
    """Never the house, which is no person."""
    named = User.objects.filter(username__iexact=name)
    user = named.first() if re.fullmatch(NAME_PATTERN, name) else None
    if user is None or user.is_house:
        raise MissingError(f"There is no account {name[:40]!r}.")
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


def check_first_admin_key(key: str) -> None:
    if _has_staff() or not constant_time_compare(key, _first_admin_key()):
        raise MissingError(
            "This link has been used, or is not the one that the server printed. "
            "The host can add an admin with: arena admin adduser NAME --staff"
        )
