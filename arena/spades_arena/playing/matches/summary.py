"""What anyone may know of a match. The commands' JSON and a server's record are made from it."""

from dataclasses import dataclass

from spades_arena.sandbox.process import Isolation
from spades_arena.stats.tallies import Tally
from spades_arena.teams import TEAMS, Team

from ..referee.outcomes import GameOutcome
from .result import MatchResult


@dataclass(frozen=True)
class MatchSummary:
    """It holds none of the bots' text, and not the seed."""

    tally: Tally
    games: list[GameOutcome]
    cpu_seconds: dict[Team, float]
    decisions: dict[Team, int]
    faults: dict[Team, int]
    """How many games each team forfeited."""
    isolation: Isolation


def summarise(result: MatchResult, isolation: Isolation) -> MatchSummary:
    faults = {team: len(result.faults(team)) for team in TEAMS}
    return MatchSummary(
        result.tally, result.games, result.cpu_seconds, result.decisions, faults, isolation
    )
