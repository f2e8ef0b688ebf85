"""Rate limits. The counts are in the database, so that all of the site's processes share them."""

import hashlib
import math
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from ..models.accounts import Usage
from ..refusals import TooOftenError


@dataclass(frozen=True)
class RateLimit:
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


def is_first_use(key: str) -> bool:
    """A key is remembered for longer than the session in which its form could be sent again."""
    ends_at = timezone.now() + timedelta(seconds=settings.SESSION_COOKIE_AGE)
    return Usage.objects.get_or_create(key=key, defaults={"ends_at": ends_at})[1]
