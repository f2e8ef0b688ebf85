"""The games that decide a ladder's marks. They are played after the deadline, when the version that
counts can no longer change, so an upload has no lucky run to keep."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import astuple
from functools import cached_property
from operator import add
from typing import Any, Final

from django.db.models import Q
from django.utils import timezone

from spades_arena.stats.goals import GOAL_PAIRS, RANK_PAIRS, GoalRecord, rank_meetings
from spades_arena.stats.ratings.fit import Fit, fit

from ..models.bots import Version
from ..models.entries import IS_LISTED, Entry, Wish
from ..models.goals import Goal
from ..models.jobs import UNFINISHED, JobStatus, from_now
from ..models.ladders import Ladder
from ..models.matches import MatchKind, MatchSeat
from .arrivals import awaits_arrivals
from .standings import with_ratings

_COOLING_SECONDS: Final = 600
_RESULT: Final = ("wins", "draws", "losses", "faults_b", "faults_a")

Player = tuple[int, str]
"""An owner and the hash of an upload, so that the same files keep their games. Or a house bot."""


def _player(version: Version) -> Player:
    owner = version.bot.owner
    return owner.pk, version.bot.name if owner.is_house else version.sha256


class Marking:
    """This season's. Owners are given by name."""

    def __init__(self, ladder: Ladder) -> None:
        self.ladder = ladder
        self.goals = list(ladder.goals.select_related("opponent__owner").order_by("pk"))

    @cached_property
    def _entries(self) -> list[Entry]:
        listed = with_ratings(self.ladder.entries.filter(IS_LISTED))
        return list(listed.order_by("version__uploaded_at", "pk"))

    @cached_property
    def counted(self) -> dict[str, Entry]:
        """Of an owner's bots, the last to be uploaded. More would be more tries at luck."""
        owners = ((entry.version.bot.owner, entry) for entry in self._entries)
        return {owner.username: entry for owner, entry in owners if not owner.is_house}

    @cached_property
    def opponents(self) -> dict[int | None, Entry]:
        """By bot. One that is retired from the ladder still plays for marks."""
        chosen = self.ladder.enrolments.filter(
            bot__in=[each.opponent_id or 0 for each in self.goals]
        )
        entries = self.ladder.entries.filter(version__in=chosen.values("version"))
        return {entry.bot_id: entry for entry in with_ratings(entries)}

    @cached_property
    def _still_open_to(self) -> set[str] | None:
        """None for everyone."""
        if not self.ladder.is_past_deadline or awaits_arrivals(self.ladder):
            return None
        extended = self.ladder.extensions.filter(deadline__gte=timezone.now())
        pending = self.ladder.submissions.filter(status__in=UNFINISHED)
        return {
            *extended.values_list("user__username", flat=True),
            *pending.values_list("version__bot__owner__username", flat=True),
        }

    def is_due(self, owner: str) -> bool:
        return self._still_open_to is not None and owner not in self._still_open_to

    @property
    def is_due_for_all(self) -> bool:
        return self._still_open_to == set()

    def is_held(self, entry: Entry) -> bool:
        return entry.enrolment.staff_order == Wish.PAUSED or not entry.version.bot.owner.is_active

    @cached_property
    def _matches(self) -> dict[tuple[Player, Player], list[dict[str, Any]]]:
        """Those that count or are under way, and any that the arena has just failed to play."""
        failed = Q(
            match__status=JobStatus.FAILED, match__finished_at__gt=from_now(-_COOLING_SECONDS)
        )
        seats = MatchSeat.objects.filter(
            Q(match__status__in=(*UNFINISHED, JobStatus.FINISHED)) | failed,
            match__kind=MatchKind.MARKING,
            match__ladder=self.ladder,
            match__season=self.ladder.season,
            position=0,
        )
        fields = ("status", "pairs", "samples", *_RESULT)
        rows = list(
            seats.order_by("match", "team").values_list("version", *(f"match__{f}" for f in fields))
        )
        versions = Version.objects.select_related("bot__owner").in_bulk({row[0] for row in rows})
        found = defaultdict(list)
        for a, b in zip(rows[::2], rows[1::2], strict=True):
            players = _player(versions[a[0]]), _player(versions[b[0]])
            found[players].append(dict(zip(fields, a[1:], strict=True)))
        return dict(found)

    def _against(self, entry: Entry, goal: Goal) -> list[dict[str, Any]]:
        opponent = self.opponents[goal.opponent_id]
        return self._matches.get((_player(entry.version), _player(opponent.version)), [])

    def record(self, entry: Entry, goal: Goal) -> GoalRecord:
        total = GoalRecord()
        for match in self._against(entry, goal):
            total = GoalRecord(*map(add, astuple(total), map(match.get, _RESULT)))
        return total

    def is_decided(self, entry: Entry, goal: Goal) -> bool:
        """Goals that name one opponent share their games, and so are decided together."""
        record = self.record(entry, goal)
        alike = (each for each in self.goals if each.opponent_id == goal.opponent_id)
        is_playing = any(match["status"] in UNFINISHED for match in self._against(entry, goal))
        return not is_playing and all(record.decides(each.percent) for each in alike)

    @cached_property
    def ranked(self) -> dict[int, Entry]:
        """By owner. Staff's own bots take no student's place."""
        return {
            entry.version.bot.owner_id: entry
            for entry in self.counted.values()
            if not (entry.version.bot.owner.is_staff or self.is_held(entry))
        }

    @cached_property
    def _rank_matches(self) -> list[tuple[tuple[int, int], dict[str, Any]]]:
        players = {_player(entry.version) for entry in self.ranked.values()}
        return [
            ((a[0], b[0]), match)
            for (a, b), matches in self._matches.items()
            for match in matches
            if {a, b} <= players
        ]

    def _rank_meetings(self) -> Iterator[tuple[int, int]]:
        played: Counter[tuple[int, int]] = Counter()
        for pair, match in self._rank_matches:
            played[pair] += 2 * match["pairs"]
        if any(0 < goal.top < len(self.ranked) for goal in self.goals):
            yield from rank_meetings(sorted(self.ranked), played)

    @cached_property
    def ranking(self) -> Fit | None:
        """Of the owners, from these games alone. None until they are all played."""
        is_playing = any(match["status"] != JobStatus.FINISHED for _, match in self._rank_matches)
        if is_playing or not self.is_due_for_all or next(self._rank_meetings(), None):
            return None
        rows = [
            (*pair, match["wins"], match["draws"], match["losses"], *match["samples"])
            for pair, match in self._rank_matches
        ]
        return fit(self.ranked, rows, None) if self.ranked else None

    def _undecided(self) -> Iterator[tuple[Entry, Goal]]:
        against = {goal.opponent_id: goal for goal in self.goals if goal.opponent_id}
        for owner, entry in self.counted.items():
            if self.is_due(owner) and not self.is_held(entry):
                yield from ((entry, g) for g in against.values() if not self.is_decided(entry, g))

    def wanted(self) -> Iterator[tuple[Version, Version, int]]:
        """The matches that could be set now, and their pairs."""
        for entry, goal in self._undecided():
            if all(match["status"] == JobStatus.FINISHED for match in self._against(entry, goal)):
                yield entry.version, self.opponents[goal.opponent_id].version, GOAL_PAIRS
        for first, second in self._rank_meetings() if self.is_due_for_all else ():
            yield self.ranked[first].version, self.ranked[second].version, RANK_PAIRS

    @property
    def is_finished(self) -> bool:
        if not self.is_due_for_all or next(self._undecided(), None):
            return False
        return self.ranking is not None or not (self.ranked and any(g.top for g in self.goals))
