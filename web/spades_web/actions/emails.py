"""A person's email address, which joins them to classes once it is verified."""

from typing import Any

from allauth.account.models import EmailAddress
from django.db import transaction

from ..models.accounts import User
from ..models.clubs import Club
from ..queries.accounts import holder_of
from .accounts import lock_contests, lock_owner
from .clubs import join_by_email


@transaction.atomic
def note_verified(user: User, email: str) -> list[Club]:
    """Returns the classes that they have joined. An address that another has verified is theirs."""
    lock_contests()
    if not email or holder_of(email) not in (None, user):
        return []
    EmailAddress.objects.update_or_create(
        user=user, email=email.lower(), defaults={"verified": True}
    )
    return join_by_email(email)


@transaction.atomic
def propose_email(user: User, email: str) -> Any:
    """It takes the place of theirs once it is confirmed. None if it is theirs already."""
    lock_owner(user.pk)
    if holder_of(email) == user:
        return None
    return EmailAddress.objects.add_new_email(None, user, email, send_verification=False)


def forget_email(user: User) -> None:
    EmailAddress.objects.filter(user=user).delete()
    User.objects.filter(pk=user.pk).update(email="")
