"""Rate limits. The counts are in the database, so that all of the site's processes share them."""

import hashlib
import ipaddress
import math
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone

from ..refusals import TooOftenError
from .models import Usage


@dataclass(frozen=True)
class Limit:
    what: str
    most: int
    minutes: int

    def _key(self, who: object) -> str:
        return hashlib.sha256(f"{self.what}:{who}".encode(errors="replace")).hexdigest()

    def spend(self, who: object) -> None:
        """Raises `TooOftenError` when none is left."""
        now = timezone.now()
        with transaction.atomic():
            Usage.objects.filter(ends_at__lte=now).delete()
            usage, _ = Usage.objects.get_or_create(
                key=self._key(who), defaults={"ends_at": now + timedelta(minutes=self.minutes)}
            )
            room = Usage.objects.filter(pk=usage.pk, count__lt=self.most)
            if room.update(count=F("count") + 1):
                return
        wait = math.ceil((usage.ends_at - now).total_seconds() / 60)
        raise TooOftenError(
            f"Too many {self.what}: the limit is {self.most} in {self.minutes} minutes. "
            f"Try again in {wait} minute{'s' * (wait != 1)}."
        )

    def refund(self, who: object) -> None:
        Usage.objects.filter(key=self._key(who), count__gt=0).update(count=F("count") - 1)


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
