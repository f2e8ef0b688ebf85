"""Noting the uploads that are on their way in, so that a deadline's consequences wait for them."""

from datetime import datetime
from uuid import UUID

from django.db.models import Q
from django.utils import timezone

from ..models.submissions import Arrival
from ..queries.arrivals import LONGEST_UPLOAD


def note_arrival(key: UUID, began_at: datetime) -> None:
    Arrival.objects.create(id=key, began_at=began_at)


def end_arrival(key: UUID) -> None:
    """Any that a killed site left behind go too."""
    abandoned = Q(began_at__lt=timezone.now() - 2 * LONGEST_UPLOAD)
    Arrival.objects.filter(Q(id=key) | abandoned).delete()
