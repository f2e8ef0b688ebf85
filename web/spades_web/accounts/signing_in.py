"""The ways in from a browser, each with its rate limit."""

from typing import Final

from django.conf import settings
from django.contrib.auth import authenticate, login
from django.http import HttpRequest

from ..clubs.models import Club
from ..refusals import ForbiddenError, RefusedError
from .models import User
from .people import add_user
from .throttling import Limit, client_address

# Never by name alone, or a stranger could lock anyone out.
_FOR_A_NAME: Final = Limit("failed sign-ins", 10, 10)
_FOR_AN_ADDRESS: Final = Limit("failed sign-ins from this address", 600, 10)
INVITED: Final = "invited"
"""The session's key for the invitation that it has opened."""


def with_password(request: HttpRequest, username: str, password: str) -> None:
    """An attempt is counted before it is judged, so a burst of them cannot pass the limit."""
    address = client_address(request)
    limits = {_FOR_A_NAME: (address, username.lower()), _FOR_AN_ADDRESS: address}
    for limit, who in limits.items():
        limit.spend(who)
    user = authenticate(request, username=username, password=password)
    if user is None:
        raise RefusedError("That name and password do not match an active account.")
    for limit, who in limits.items():
        limit.refund(who)
    login(request, user)


def check_sign_up_is_open(request: HttpRequest) -> None:
    invited = Club.objects.filter(invitation=request.session.get(INVITED, ""))
    if not settings.ARENA_SIGNUP and not invited.exists():
        raise ForbiddenError(
            "Sign-up is closed here. Ask the host for an account or an invitation."
        )


def as_new_user(request: HttpRequest, username: str, password: str, *, staff: bool) -> User:
    limit = Limit("sign-ups from this address", settings.ARENA_SIGNUPS_IN_TEN_MINUTES, 10)
    limit.spend(client_address(request))
    user = add_user(username, password, staff=staff)
    login(request, user)
    return user
