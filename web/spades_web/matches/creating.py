"""Putting a match in the queue."""

import secrets
from collections.abc import Mapping
from dataclasses import asdict

from spades_arena.teams import Team

from ..bots.models import Version
from ..ladders.models import Ladder
from .models import SEATS, Match


def create_match(
    ladder: Ladder,
    lineup: Mapping[Team, tuple[Version, Version]],
    pairs: int,
    *,
    sponsor_id: int,
    seconds: float = 0,
) -> Match:
    """The seed is drawn here, so that every attempt plays the same deals."""
    a1, a2, b1, b2 = versions = (*lineup["a"], *lineup["b"])
    # An owner's bots could throw games to each other. The house's are trusted not to.
    rivals = a1.bot.owner_id != b1.bot.owner_id or a1.bot.owner.is_house
    rated = a1 == a2 and b1 == b2 and a1 != b1 and rivals
    return Match.objects.create(
        ladder=ladder,
        **dict(zip(SEATS, versions, strict=True)),
        teams={team: list(map(str, bots)) for team, bots in lineup.items()},
        rated=rated,
        rule_options=(ladder.rated_rules if rated else ladder.rules).as_dict(),
        **asdict(ladder.clock),
        pairs=pairs,
        seed=secrets.token_hex(16),
        sponsor_id=sponsor_id,
        seconds=seconds,
        needs_sandbox=not all(version.bot.owner.is_house for version in versions),
    )
