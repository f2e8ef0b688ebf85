"""Checking the stored data: nothing is lost, nothing is counted twice, and no bot is wronged.

Each check yields a sentence for each fault that it finds.
"""

from dataclasses import dataclass

from ...models.bots import Version
from ...models.ladders import Ladder
from ...models.matches import Match
from ..snapshots import snapshot
from . import files, progress, results, standings


@dataclass(frozen=True)
class Audit:
    matches: int
    replays: int
    archives: int
    ladders: int
    faults: list[str]


def audit(last: int | None = None) -> Audit:
    """With `last`, only that many of the newest replays are refereed again."""
    with snapshot():
        matches, ladders = Match.objects.count(), list(Ladder.objects.order_by("pk"))
        faults = [*results.check_matches(), *results.check_fixtures(), *progress.check_queue()]
        for ladder in ladders:
            faults += standings.check_ladder(ladder)
    # Files never change, so the slow part need not keep a transaction open.
    with_replays = Match.objects.exclude(replay="").order_by("-pk")
    replays = list(with_replays.values_list("pk", flat=True)[:last])
    for number in replays:
        faults += files.check_replay(number)
    versions = list(Version.objects.select_related("bot__owner").order_by("pk"))
    for version in versions:
        faults += files.check_archive(version)
    return Audit(matches, len(replays), len(versions), len(ladders), faults)
