"""What a version's latest matches say of it: the coach's report, and its setbacks."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from heapq import nsmallest
from typing import Any, Final

from django.db.models import Count, Q, QuerySet

from spades_arena.teams import TEAMS, Team
from spades_arena.workbench.coach import Figures

from ..models.bots import Version
from ..models.jobs import JobStatus
from ..models.matches import Match, MatchKind, seated

_COACHED_MATCHES: Final = 40
_SETBACK_MATCHES: Final = 20
_SHOWN: Final = 6


@dataclass(frozen=True)
class Habit:
    kind: str
    count: int
    match: int
    example: dict[str, Any]
    """The latest finding of this kind, which is in `match`."""


@dataclass(frozen=True)
class CoachReport:
    figures: Figures
    mistakes: list[Habit]
    """The commonest first."""


def own_matches(matches: QuerySet[Match], version: Version) -> QuerySet[Match]:
    """The finished ones in which it was its own partner, or had one that was drawn."""
    seats = version.seats.values("match", "team").annotate(taken=Count("pk")).filter(taken=2)
    chosen = Q(pk__in=seats.values("match")) | Q(rated=True)
    own = matches.filter(seated(version=version), chosen, status=JobStatus.FINISHED)
    return own.exclude(kind=MatchKind.TABLE)


def team_of(version: Version, match: Match) -> Team:
    return max(TEAMS, key=lambda team: match.teams[team].count(str(version)))


def coach_report(matches: QuerySet[Match], version: Version) -> CoachReport:
    figures: Counter[str] = Counter()
    mistakes: Counter[str] = Counter()
    examples: dict[str, tuple[int, dict[str, Any]]] = {}
    for match in own_matches(matches, version).defer("games", "isolation")[:_COACHED_MATCHES]:
        review = match.digest.get("coach", {}).get(team_of(version, match), {})
        figures.update(review.get("figures", {}))
        mistakes.update(review.get("mistakes", {}))
        for kind, finding in review.get("examples", {}).items():
            examples.setdefault(kind, (match.pk, finding))
    habits = [Habit(kind, count, *examples[kind]) for kind, count in mistakes.most_common()]
    return CoachReport(Figures(**figures), habits)


@dataclass(frozen=True)
class Loss:
    match: Match
    game: int
    opponents: list[str]
    margin: int
    fault: dict[str, Any] | None


@dataclass(frozen=True)
class Setbacks:
    worst: list[Loss]
    faults: list[Loss]
    """The latest first."""


def recent_setbacks(matches: QuerySet[Match], version: Version) -> Setbacks:
    latest = own_matches(matches, version).defer("digest", "isolation")[:_SETBACK_MATCHES]
    losses = [loss for match in latest for loss in _losses(match, version)]
    played_out = (loss for loss in losses if not loss.fault)
    return Setbacks(
        nsmallest(_SHOWN, played_out, key=lambda loss: loss.margin),
        [loss for loss in losses if loss.fault][:_SHOWN],
    )


def _losses(match: Match, version: Version) -> Iterator[Loss]:
    other, sign = ("b", 1) if team_of(version, match) == "a" else ("a", -1)
    for game in match.games:
        if game["winner"] == other and match.at_fault(game) in (None, str(version)):
            yield Loss(
                match, game["game"], match.teams[other], sign * game["margin"], game["fault"]
            )
