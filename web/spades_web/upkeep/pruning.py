"""Removing old replays. Results and totals stay, so no rating changes."""

from ..matches.models import Match
from ..storage import discard
from ..work.leases import from_now


def prune_replays(days: float, most: int | None = None) -> int:
    old = Match.objects.exclude(replay="").filter(finished_at__lt=from_now(-days * 24 * 3600))
    found = list(old.order_by("pk").values_list("pk", "replay", "private_text")[:most])
    for match, *files in found:
        # The row first: a crash in between leaves a stray file, never a promise of a missing one.
        Match.objects.filter(pk=match).update(replay="", private_text="")
        discard(*filter(None, files))
    return len(found)
