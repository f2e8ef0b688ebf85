"""Finding people, their addresses and their tokens, and the one-time links for accounts."""

import hashlib
import re
from collections.abc import Iterable
from typing import Any

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import int_to_base36

from spades_arena.bots.house.catalogue import OWNER

from ..models.accounts import Token, User
from ..models.clubs import Student
from ..models.mail import Mail
from ..models.names import NAME_PATTERN
from ..refusals import NO_PASSWORDS, MissingError, RefusedError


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
    from allauth.account.forms import default_token_generator  # Only the site needs its forms.

    if not settings.ARENA_PASSWORDS:
        raise RefusedError(NO_PASSWORDS)
    key = {"uidb36": int_to_base36(user.pk), "key": default_token_generator.make_token(user)}
    return reverse("account_reset_password_from_key", kwargs=key)


def addresses_of(user: User) -> list[Any]:
    return list(EmailAddress.objects.filter(user=user).order_by("pk"))


def verified_addresses(*people: User) -> list[str]:
    found = EmailAddress.objects.filter(user__in=people, verified=True)
    return list(found.values_list("email", flat=True))


def verified_among(emails: Iterable[str]) -> list[str]:
    found = EmailAddress.objects.filter(email__in=list(emails), verified=True)
    return list(found.values_list("email", flat=True))


def holder_of(email: str) -> User | None:
    """Anyone can type an address, so only one that is verified counts."""
    holders = EmailAddress.objects.filter(email=email.lower(), verified=True)
    return User.objects.filter(pk__in=holders.values("user")).first()


def issuer() -> str:
    """The OpenID Connect provider's address, if there is one."""
    return settings.OIDC_PROVIDER["settings"]["server_url"] if settings.OIDC_PROVIDER else ""


def is_connected(user: User) -> bool:
    return bool(SocialAccount.objects.filter(user=user, extra_data__issuer=issuer()).exists())


def undelivered_mail() -> QuerySet[Mail]:
    return Mail.objects.exclude(last_failure="").order_by("pk")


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
    on_rosters = Student.objects.filter(Q(name__icontains=search) | Q(student_id=search))
    found |= _owners().filter(pk__in=on_rosters.values("user")) if search else found
    return found.order_by("username").prefetch_related("bots")
