"""A version's recent games, read for what went wrong."""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import nsmallest
from typing import Any, Final

from django.db.models import QuerySet

from ..matches.models import Match
from .coaching import as_whole_team
from .models import Version

_MATCHES: Final = 20
_SHOWN: Final = 6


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
    latest = as_whole_team(matches, version).defer("digest", "isolation")[:_MATCHES]
    losses = [loss for match in latest for loss in _losses(match, version)]
    played_out = (loss for loss in losses if not loss.fault)
    return Setbacks(
        nsmallest(_SHOWN, played_out, key=lambda loss: loss.margin),
        [loss for loss in losses if loss.fault][:_SHOWN],
    )


def _losses(match: Match, version: Version) -> Iterator[Loss]:
    other, sign = ("b", 1) if match.a1_id == match.a2_id == version.pk else ("a", -1)
    for game in match.games:
        if game["winner"] == other:
            yield Loss(
                match, game["game"], match.teams[other], sign * game["margin"], game["fault"]
            )
