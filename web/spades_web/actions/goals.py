"""Setting a ladder's goals, and having the games played that decide them."""

import re
from itertools import islice
from typing import Final

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from spades_arena.bots.house.catalogue import OWNER

from ..models.goals import Goal
from ..models.jobs import UNFINISHED, live_workers
from ..models.ladders import Ladder
from ..models.matches import Match, MatchKind
from ..queries.marking import Marking
from ..refusals import RefusedError
from .matches import create_match, one_against_one

MOST_GOALS: Final = 20
_GOAL: Final = re.compile(
    r"""(?ix) (?: [-*•] | \d+[.)] )? \s? ["“]?
    (?: beat \s (?:house/)? (?P<bot>[\w-]+) \s (?:in\s)? (?:at\sleast\s)? (?P<percent>\d{1,3}) \s?%
        (?:\sof\s(?:the\s)?games)?
      | (?:(?:rank|finish|be)\s)? (?:in\s)? (?:the\s)? top \s? (?P<top>[1-9]\d{0,3}) )
    \s? [:=,;–-] \s? (?P<marks>[1-9]\d{0,3}) (?:\s?(?:marks?|points?))? \.? ["”]?""",
    re.ASCII,
)


def _read_goal(ladder: Ladder, line: str) -> Goal:
    found = _GOAL.fullmatch(line)
    if found is None:
        raise RefusedError(
            f"{line[:80]!r} is not a goal. With whole numbers, write "
            '"beat house/novice in 60% of games: 40 marks" or "top 3: 10 marks".'
        )
    goal = Goal(ladder=ladder, marks=int(found["marks"]), top=int(found["top"] or 0))
    if found["bot"]:
        house = ladder.enrolments.filter(bot__owner__username=OWNER).select_related("bot__owner")
        bots = {each.bot.name: each.bot for each in house}
        goal.opponent, goal.percent = bots.get(found["bot"].lower()), int(found["percent"])
        if goal.opponent is None:
            raise RefusedError(
                f"{ladder} has no house/{found['bot'][:40]}. "
                f"A goal can name: {', '.join(map(str, bots.values()))}."
            )
        if not 0 < goal.percent < 100:
            raise RefusedError(f"A goal asks for 1% to 99% of games, not {goal.percent}%.")
    return goal


@transaction.atomic
def set_goals(ladder: Ladder, lines: list[str]) -> list[Goal]:
    """They replace those that it has. Games that were played for marks go on counting."""
    lines = [" ".join(line.split()) for line in lines if line.strip()]
    if len(lines) > MOST_GOALS:
        raise RefusedError(f"A ladder may have {MOST_GOALS} goals, not {len(lines)}.")
    goals = [_read_goal(ladder, line) for line in lines]
    Ladder.objects.select_for_update(no_key=True).get(pk=ladder.pk)
    ladder.goals.all().delete()
    return Goal.objects.bulk_create(goals)


def check_marks_are_decided(ladder: Ladder) -> None:
    """A closed season's can never be."""
    marking = Marking(ladder)
    if marking.goals and not ladder.is_past_deadline:
        raise RefusedError(
            f"{ladder} has goals, which are decided after a deadline. Set one and wait for the "
            "marks, or remove the goals, and then close the season."
        )
    if marking.goals and not marking.is_finished:
        raise RefusedError(
            f"The marks of {ladder} are still being decided. Its Marks page says when."
        )


def play_for_marks() -> None:
    due = Goal.objects.filter(ladder__deadline__lt=timezone.now())
    due = due.exclude(decided_revision=F("ladder__revision"))
    for ladder in Ladder.objects.filter(pk__in=due.values("ladder")).order_by("deadline"):
        if not _room():
            return
        marking = Marking(ladder)  # Looked at first without the lock.
        if next(marking.wanted(), None):
            _set_matches(ladder.pk)
        elif marking.is_finished:
            done = Goal.objects.filter(pk__in=[goal.pk for goal in marking.goals])
            done.update(decided_revision=ladder.revision)


def _room() -> int:
    """One match for each worker, so that the ladders keep a place in the queue."""
    in_hand = Match.objects.filter(status__in=UNFINISHED).values_list("kind", flat=True)
    workers = live_workers().filter(runs_uploads=True).count()
    return max(0, workers - list(in_hand).count(MatchKind.MARKING))


@transaction.atomic
def _set_matches(ladder_id: int) -> None:
    ladder = Ladder.objects.select_for_update(no_key=True).get(pk=ladder_id)
    for first, second, pairs in islice(Marking(ladder).wanted(), _room()):
        lineup = one_against_one(first, second)
        create_match(ladder, lineup, pairs, sponsor_id=first.bot.owner_id, is_marking=True)
