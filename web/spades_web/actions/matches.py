"""Putting a match in the queue, and taking one out."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from itertools import combinations
from typing import Any, Final, TypeAlias

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Now

from spades_arena.stats.pairings.drawn import partnerships
from spades_arena.teams import Team

from ..models.bots import Version
from ..models.jobs import UNFINISHED, J, JobStatus
from ..models.ladders import Ladder
from ..models.matches import FOR_A_RANK, Match, MatchKind, MatchSeat
from ..models.tournaments import Fixture, Tournament

Lineup: TypeAlias = Mapping[Team, tuple[Version, Version]]

_PRIORITY: Final = {
    MatchKind.LADDER: 0,
    MatchKind.MARKING: FOR_A_RANK,
    MatchKind.CHALLENGE: 10,
    MatchKind.TOURNAMENT: 20,
}


def one_against_one(first: Version, second: Version) -> Lineup:
    return {"a": (first, first), "b": (second, second)}


@transaction.atomic
def create_match(
    contest: Ladder | Tournament,
    lineup: Lineup,
    pairs: int,
    *,
    sponsor_id: int,
    seconds: float = 0,
    fixture: Fixture | None = None,
    is_challenge: bool = False,
    is_marking: bool = False,
    replaces: Match | None = None,
    request_key: str | None = None,
    seed: str = "",
    for_a_rank: bool = False,
) -> Match:
    """The seed is drawn here, so that every attempt plays the same deals."""
    a1, a2, b1, b2 = versions = (*lineup["a"], *lineup["b"])
    if isinstance(contest, Ladder):
        kind = MatchKind.CHALLENGE if is_challenge else MatchKind.LADDER
        kind = MatchKind.MARKING if is_marking else kind
        where = {"ladder": contest, "season": contest.season}
    else:
        kind, where = MatchKind.TOURNAMENT, {"tournament": contest, "fixture": fixture}
    if isinstance(contest, Ladder) and contest.is_drawn:
        is_fair = all(one.bot.is_rival_of(other.bot) for one, other in combinations(versions, 2))
    else:
        is_fair = a1 == a2 and b1 == b2 and a1 != b1 and a1.bot.is_rival_of(b1.bot)
    rated = kind == MatchKind.LADDER and is_fair
    match = Match.objects.create(
        kind=kind,
        # Games against the house bots decide no round, so they wait for a tournament's fixtures.
        priority=FOR_A_RANK if for_a_rank else _PRIORITY[kind] + (fixture is not None),
        **where,
        teams={team: list(map(str, bots)) for team, bots in lineup.items()},
        rated=rated,
        rule_options=(contest.rated_rules if rated or is_marking else contest.rules).as_dict(),
        **asdict(contest.clock),
        pairs=pairs,
        seed=replaces.seed if replaces else seed or secrets.token_hex(16),
        replaces=replaces,
        request_key=request_key,
        sponsor_id=sponsor_id,
        seconds=seconds,
        needs_sandbox=not all(version.bot.owner.is_house for version in versions),
    )
    MatchSeat.objects.bulk_create(
        MatchSeat(match=match, team=team, position=position, version=version)
        for team, bots in lineup.items()
        for position, version in enumerate(bots)
    )
    return match


@transaction.atomic
def create_table(ladder: Ladder, bots: Sequence[Version], pairs: int, **each: Any) -> list[Match]:
    """The three partnerships of four bots, on the same deals. `each` is for `create_match`."""
    seed = secrets.token_hex(16)
    return [create_match(ladder, lineup, pairs, seed=seed, **each) for lineup in partnerships(bots)]


def set_again(match: Match) -> Match:
    """A new match, of the same bots on the same deals, takes its place."""
    return create_match(
        match.contest,
        match.lineup,
        match.pairs,
        sponsor_id=match.sponsor_id,
        fixture=match.fixture,
        is_challenge=match.kind == MatchKind.CHALLENGE,
        is_marking=match.kind == MatchKind.MARKING,
        replaces=match,
    )


def call_off(jobs: QuerySet[J], **more: Any) -> int:
    """Those not yet finished. A worker that has one in hand loses its lease, and stops."""
    unfinished = jobs.filter(status__in=UNFINISHED)
    return unfinished.update(
        status=JobStatus.CANCELLED, finished_at=Now(), lease_until=None, **more
    )
