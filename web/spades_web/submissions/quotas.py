"""How much one person may keep on the server."""

from django.conf import settings
from django.db.models import Sum

from spades_arena.archives.members import MEGABYTE

from ..accounts.models import User
from ..bots.models import Version
from ..refusals import RefusedError


def check_quotas(owner: User) -> None:
    """Call it in the transaction that adds an upload, which a refusal then undoes."""
    if owner.bots.count() > settings.ARENA_MAX_BOTS:
        raise RefusedError(
            f"One person may have {settings.ARENA_MAX_BOTS} bots. "
            "Submit this under the name of one that you have, as its next version."
        )
    stored = Version.objects.filter(bot__owner=owner).aggregate(all=Sum("size"))["all"]
    if stored > settings.ARENA_MAX_STORAGE_MB * MEGABYTE:
        raise RefusedError(
            f"This would take your uploads past {settings.ARENA_MAX_STORAGE_MB:,} MB in all. "
            "Make it smaller, or ask the host to raise ARENA_MAX_STORAGE_MB."
        )
