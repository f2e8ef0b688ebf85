"""Whether uploads that count for a deadline may still be on their way in."""

from datetime import datetime, timedelta
from typing import Final

from django.conf import settings
from django.utils import timezone

from ..models.contests import Contest
from ..models.submissions import Arrival

LONGEST_UPLOAD: Final = timedelta(hours=1)
_LONGEST_IN_LINE: Final = timedelta(minutes=5)
"""From its last byte to its row. It bounds the wait for an upload whose site was killed."""


def awaits_arrivals(contest: Contest) -> bool:
    """For its deadline, or anyone's extension, that has passed."""
    extended = (extension.deadline for extension in contest.extensions.all())
    return contest.deadline is not None and any(map(_awaits, {contest.deadline, *extended}))


def _awaits(deadline: datetime) -> bool:
    if (since := timezone.now() - deadline) < timedelta(0):
        return False
    if since.total_seconds() < settings.ARRIVAL_NOTICE_SECONDS:
        return True
    return (
        since < timedelta(seconds=settings.ARENA_UPLOAD_GRACE_SECONDS) + _LONGEST_IN_LINE
        and Arrival.objects.filter(began_at__range=(deadline - LONGEST_UPLOAD, deadline)).exists()
    )
