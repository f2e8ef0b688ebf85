"""Putting a match in the queue."""

import secrets
from collections.abc import Mapping
from dataclasses import asdict
from typing import Final, TypeAlias

from spades_arena.teams import Team

from ..bots.models import Version
from ..ladders.models import Ladder
from ..tournaments.models import Tie, Tournament
from .models import SEATS, Kind, Match

Lineup: TypeAlias = Mapping[Team, tuple[Version, Version]]

_PRIORITY: Final = {Kind.LADDER: 0, Kind.CHALLENGE: 10, Kind.TOURNAMENT: 20}


def one_against_one(first: Version, second: Version) -> Lineup:
    return {"a": (first, first), "b": (second, second)}


def create_match(
    contest: Ladder | Tournament,
    lineup: Lineup,
    pairs: int,
    *,
    sponsor_id: int,
    seconds: float = 0,
    tie: Tie | None = None,
    is_challenge: bool = False,
) -> Match:
    """The seed is drawn here, so that every attempt plays the same deals."""
    a1, a2, b1, b2 = versions = (*lineup["a"], *lineup["b"])
    if isinstance(contest, Ladder):
        kind = Kind.CHALLENGE if is_challenge else Kind.LADDER
        place = {"ladder": contest, "season": contest.season}
    else:
        kind, place = Kind.TOURNAMENT, {"tournament": contest, "tie": tie}
    rivals = a1.bot.is_rival_of(b1.bot)
    rated = kind == Kind.LADDER and a1 == a2 and b1 == b2 and a1 != b1 and rivals
    return Match.objects.create(
        kind=kind,
        # A tournament's games against the house bots decide no round, so they wait for its ties.
        priority=_PRIORITY[kind] + (tie is not None),
        **place,
        **dict(zip(SEATS, versions, strict=True)),
        teams={team: list(map(str, bots)) for team, bots in lineup.items()},
        rated=rated,
        rule_options=(contest.rated_rules if rated else contest.rules).as_dict(),
        **asdict(contest.clock),
        pairs=pairs,
        seed=secrets.token_hex(16),
        sponsor_id=sponsor_id,
        seconds=seconds,
        needs_sandbox=not all(version.bot.owner.is_house for version in versions),
    )
