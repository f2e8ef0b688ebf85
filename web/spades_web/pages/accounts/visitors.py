"""What is known of someone who is not signed in yet."""

import ipaddress
import re
from contextlib import suppress
from typing import Final

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare

from ...queries.accounts import first_admin_path
from ...queries.clubs import is_invited

INVITED: Final = "invited"
"""The session's key for the invitation that it has opened."""


def invitation_in(path: str) -> str:
    found = re.fullmatch(r"/join/([\w-]+)/", path)
    return found[1] if found else ""


def has_invitation(request: HttpRequest, onward: str) -> bool:
    """It opens sign-up, whatever the host has set. So does the first admin's link."""
    opened = invitation_in(onward) or request.session.get(INVITED, "")
    first = first_admin_path()
    return is_invited(opened) or (first is not None and constant_time_compare(onward, first))


def client_address(request: HttpRequest) -> str:
    """Only the hops that the host's own proxies added are believed. A client can write the rest."""
    forwarded = request.headers.get("X-Forwarded-For", "").split(",")
    hops = [*filter(None, map(str.strip, forwarded)), str(request.META.get("REMOTE_ADDR"))]
    address: str = hops[max(0, len(hops) - 1 - settings.ARENA_PROXIES)]
    with suppress(ValueError):
        six = ipaddress.IPv6Address(address)
        # One subscriber has a whole /64.
        return str(six.ipv4_mapped or ipaddress.IPv6Network((six, 64), strict=False))
    return address
