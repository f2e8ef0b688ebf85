"""What the coach made of a version's latest matches."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, Final

from django.db.models import Q, QuerySet

from spades_arena.coach import Figures

from ..matches.models import Match
from ..work.models import Status
from .models import Version

_MATCHES: Final = 40


@dataclass(frozen=True)
class Habit:
    kind: str
    count: int
    match: int
    example: dict[str, Any]
    """The latest finding of this kind, which is in `match`."""


@dataclass(frozen=True)
class Report:
    figures: Figures
    mistakes: list[Habit]
    """The commonest first."""


def as_whole_team(matches: QuerySet[Match], version: Version) -> QuerySet[Match]:
    whole = Q(a1=version, a2=version) | Q(b1=version, b2=version)
    return matches.filter(whole, status=Status.FINISHED)


def coach_report(matches: QuerySet[Match], version: Version) -> Report:
    figures: Counter[str] = Counter()
    mistakes: Counter[str] = Counter()
    examples: dict[str, tuple[int, dict[str, Any]]] = {}
    latest = as_whole_team(matches, version).values_list("pk", "a1", "a2", "digest")[:_MATCHES]
    for match, a1, a2, digest in latest:
        review = digest.get("coach", {}).get("a" if a1 == a2 == version.pk else "b", {})
        figures.update(review.get("figures", {}))
        mistakes.update(review.get("mistakes", {}))
        for kind, finding in review.get("examples", {}).items():
            examples.setdefault(kind, (match, finding))
    habits = [Habit(kind, count, *examples[kind]) for kind, count in mistakes.most_common()]
    return Report(Figures(**figures), habits)
