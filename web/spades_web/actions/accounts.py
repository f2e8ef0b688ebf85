"""Adding people, checking their passwords, and their API tokens."""

import secrets
from contextlib import suppress
from datetime import timedelta
from typing import Final

from django.conf import settings
from django.contrib.auth import authenticate
from django.db import IntegrityError, transaction
from django.utils import timezone

from spades_arena.bots.house.catalogue import OWNER

from ..models.accounts import TAKEN, Token, User
from ..models.goals import Goal
from ..queries.accounts import token_digest
from ..refusals import MissingError, RefusedError, check
from .rate_limits import RateLimit, is_first_use
from .request_keys import request_key

MOST_TOKENS: Final = 50

# Never by name alone, or a stranger could lock anyone out.
_FOR_A_NAME: Final = RateLimit("failed sign-ins", 10, 10)
_FOR_AN_ADDRESS: Final = RateLimit("failed sign-ins from this address", 600, 10)


def add_user(
    name: str, password: str | None = None, *, staff: bool = False, is_group: bool = False
) -> User:
    user = User(username=name, is_staff=staff, is_superuser=staff, is_group=is_group)
    user.set_password(password)
    return save_named(user)


def save_named(user: User) -> User:
    """Refuses a name that is not allowed, or is taken."""
    try:
        check(user, "password", "email")
        with transaction.atomic():
            user.save()
    except IntegrityError:
        raise RefusedError(TAKEN) from None
    except RefusedError as error:
        raise RefusedError(str(error).removeprefix("Name: ")) from None
    return user


def register(address: str, username: str, password: str, *, staff: bool) -> User:
    limit = RateLimit("sign-ups from this address", settings.ARENA_SIGNUPS_IN_TEN_MINUTES, 10)
    limit.spend(address)
    try:
        return add_user(username, password, staff=staff)
    except RefusedError:
        # The same form, sent twice. It proves no less than signing in, and counts like it.
        just_now = timezone.now() - timedelta(minutes=10)
        if User.objects.filter(username=username, date_joined__gt=just_now).exists():
            with suppress(RefusedError):
                return check_password(address, username, password)
        raise


@transaction.atomic
def add_user_with_token(name: str, *, staff: bool) -> str:
    return issue_token(add_user(name, staff=staff), "adduser")


@transaction.atomic
def set_password(user: User, password: str, *, revoke_tokens: bool) -> None:
    user.set_password(password)
    user.save(update_fields=["password"])
    if revoke_tokens:
        user.tokens.all().delete()


def check_password(address: str, username: str, password: str) -> User:
    """An attempt is counted before it is judged, so a burst of them cannot pass the limit."""
    limits = {_FOR_A_NAME: (address, username.lower()), _FOR_AN_ADDRESS: address}
    for limit, who in limits.items():
        limit.spend(who)
    user = authenticate(username=username, password=password)
    if user is None:
        raise RefusedError("That name and password do not match an active account.")
    for limit, who in limits.items():
        limit.refund(who)
    return user


@transaction.atomic
def issue_token(user: User, name: str, once: str = "") -> str:
    """Returns the secret, which cannot be shown again.

    With `once` the secret follows from the request. A browser shows only the answer to the second
    of two clicks, which must then be able to give the same token without its being stored.
    """
    lock_owner(user.pk)
    secret = (request_key(once, "token", user.pk, user.password, name) or secrets.token_hex(20))[
        :40
    ]
    if user.tokens.filter(digest=token_digest(secret)).exists():
        return secret
    if once and not is_first_use(token_digest(secret)):  # It was revoked, and must stay so.
        secret = secrets.token_hex(20)
    _add_token(user, name, token_digest(secret), secret[-4:])
    return secret


def _add_token(user: User, name: str, digest: str, hint: str) -> None:
    if user.tokens.count() >= MOST_TOKENS:
        raise RefusedError(f"You have {MOST_TOKENS} tokens, which is the most. Revoke one first.")
    Token.objects.create(user=user, name=name, digest=digest, hint=hint)


@transaction.atomic
def approve_token(user: User, digest: str, hint: str) -> None:
    """`arena login` makes the secret and shows the browser its hash, so no link holds a token."""
    lock_owner(user.pk)
    if user.tokens.filter(digest=digest).exists():
        return
    if Token.objects.filter(digest=digest).exists() or not is_first_use(token_digest(digest)):
        raise RefusedError("This link has been used. Run `arena login` again.")
    _add_token(user, "arena login", digest, hint)


def revoke_token(user: User, number: int) -> None:
    if not user.tokens.filter(pk=number).delete()[0]:
        raise MissingError(f"You have no token {number}.")


def make_first_admin(user: User) -> None:
    User.objects.filter(pk=user.pk).update(is_staff=True, is_superuser=True)


def set_staff(by: User, user: User, staff: bool) -> None:
    if user == by:
        raise RefusedError("You cannot change your own role. Ask another member of staff.")
    User.objects.filter(pk=user.pk).update(is_staff=staff, is_superuser=staff)
    Goal.objects.update(decided_revision=None)  # Staff's bots are not ranked for marks.


def lock_owner(owner_id: int) -> None:
    """Puts a person's simultaneous requests in a line, so that no quota is passed by a race."""
    User.objects.select_for_update(no_key=True).get(pk=owner_id)


def lock_contests() -> None:
    """Contests and groups are made one at a time, so no two take one name or one place."""
    User.objects.select_for_update(no_key=True).filter(username=OWNER).first()
