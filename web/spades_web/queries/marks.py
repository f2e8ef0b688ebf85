"""An owner's goals: how near each is before the deadline, and the mark after it."""

from dataclasses import dataclass, field
from functools import cached_property
from math import hypot
from typing import Any

from spades_arena.stats.goals import place_in
from spades_arena.stats.tallies import win_chance

from ..models.accounts import User
from ..models.entries import Entry
from ..models.goals import Goal
from ..models.jobs import JobStatus
from ..models.ladders import Ladder
from .access import Visitor
from .groups import owner_in
from .marking import Marking
from .standings import with_ratings


@dataclass(frozen=True)
class GoalState:
    goal: Goal
    words: str
    is_met: bool | None = None
    """None until it is decided."""
    is_on_course: bool = False
    share: float | None = None
    doubt: str = ""
    """For staff."""


@dataclass(frozen=True)
class Mark:
    entry: Entry | None
    states: list[GoalState]
    doubts: list[str] = field(default_factory=list)

    @property
    def out_of(self) -> int:
        return sum(state.goal.marks for state in self.states)

    @property
    def total(self) -> int | None:
        if any(state.is_met is None for state in self.states):
            return None
        return sum(state.goal.marks for state in self.states if state.is_met)

    @property
    def next(self) -> GoalState | None:
        return next((s for s in self.states if s.is_met is None and not s.is_on_course), None)

    def cells(self) -> dict[str, Any]:
        doubts = [f"{state.goal.task}: {state.doubt}" for state in self.states if state.doubt]
        return {
            "mark": self.total,
            "out_of": self.out_of,
            "goals_met": "; ".join(state.goal.task for state in self.states if state.is_met),
            "check": "; ".join([*self.doubts, *doubts]),
        }


class Marks(Marking):
    def of(self, owner: str) -> Mark:
        entry, is_due = self.counted.get(owner), self.is_due(owner)
        doubts = ["the arena could not validate their last upload"] * (owner in self._unjudged)
        if entry is None:
            states = [
                GoalState(g, "No bot is in play.", False if is_due else None) for g in self.goals
            ]
        elif not is_due:
            states = [self._estimate(entry, goal) for goal in self.goals]
        elif self.is_held(entry):
            states = [GoalState(goal, "It waits for staff.") for goal in self.goals]
            doubts.append("staff paused the bot or suspended its owner, so it is not marked")
        else:
            states = [
                (self._rank if goal.top else self._result)(entry, goal) for goal in self.goals
            ]
        return Mark(entry, states, doubts)

    @cached_property
    def _unjudged(self) -> set[str]:
        uploads = self.ladder.submissions.order_by("pk").exclude(version__archive="")
        latest = dict(uploads.values_list("version__bot__owner__username", "status"))
        unjudged = (JobStatus.FAILED, JobStatus.CANCELLED)
        return {owner for owner, status in latest.items() if status in unjudged}

    def _estimate(self, entry: Entry, goal: Goal) -> GoalState:
        """From the ratings. Until a version has games, the one before it speaks for it."""
        if not entry.rating.games:
            played = with_ratings(entry.enrolment.entries.order_by("-version__number"))
            entry = next((each for each in played if each.rating.games), entry)
        rating, version = entry.rating, f"Version {entry.version.number}"
        if not rating.games:
            return GoalState(goal, f"{version} has no games yet.")
        if goal.top:
            others = (each for each in self.ranked.values() if each.bot_id != entry.bot_id)
            rank = 1 + sum(
                each.rating.games > 0 and each.rating.elo > rating.elo for each in others
            )
            words = f"{version} is number {rank} of {max(rank, len(self.ranked))} by its rating."
            return GoalState(goal, words, is_on_course=rank <= goal.top)
        other = self.opponents[goal.opponent_id].rating
        lead, margin = rating.elo - other.elo, hypot(rating.margin, other.margin)
        low, share, high = (win_chance(lead + side * margin) for side in (-1, 0, 1))
        words = (
            f"By its rating, {version.lower()} wins about {share:.0%} ({low:.0%} to {high:.0%})."
        )
        return GoalState(goal, words, is_on_course=100 * share >= goal.percent, share=share)

    def _result(self, entry: Entry, goal: Goal) -> GoalState:
        record, bar = self.record(entry, goal), goal.percent
        if not self.is_decided(entry, goal):
            return GoalState(goal, f"It is being decided, with {record.games:,} games played.")
        won = f"{record.share:.1%} of {record.games:,} games"
        doubt = f"close, at {won}" if record.is_close(bar) else ""
        if record.turns_on_forfeits(bar):
            doubt = f"forfeits decided it, at {won}"
        return GoalState(goal, f"It won {won}.", record.meets(bar), share=record.share, doubt=doubt)

    def _rank(self, entry: Entry, goal: Goal) -> GoalState:
        owner = entry.version.bot.owner_id
        if owner not in self.ranked:
            return GoalState(goal, "Staff's bots are not ranked.", False)
        if self.ranking is None:
            return GoalState(goal, "It is decided once everyone's games are played.")
        rank, is_close = place_in(self.ranking, owner, goal.top)
        place = f"number {rank} of {len(self.ranked)}"
        doubt = f"close, at {place}" if is_close else ""
        return GoalState(goal, f"It came {place}.", rank <= goal.top, doubt=doubt)


def own_mark(ladder: Ladder, visitor: Visitor) -> Mark:
    """It has no states if the ladder has no goals."""
    marks = Marks(ladder)
    if not marks.goals:
        return Mark(None, [])
    if not isinstance(visitor, User):
        return Mark(None, [GoalState(goal, "") for goal in marks.goals])
    return marks.of(owner_in(ladder, visitor).username)
