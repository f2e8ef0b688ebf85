"""What the site shows of a match without opening its replay again."""

from collections import Counter
from dataclasses import asdict
from heapq import nlargest
from itertools import islice
from typing import Any, Final

from ..coach import Coach
from ..replays.replay import Replay
from ..replays.swings import swings
from ..teams import TEAMS, Team

_COACHED_GAMES: Final = 8
"""Coaching a game takes longer than cheap bots take to play it, so a match gives a sample."""
_SWINGS: Final = 8


def digest(replay: Replay) -> dict[str, Any]:
    coach = Coach()
    mistakes: dict[Team, Counter[str]] = {team: Counter() for team in TEAMS}
    examples: dict[Team, dict[str, Any]] = {team: {} for team in TEAMS}
    for record in islice(replay.games(), _COACHED_GAMES):
        hands = record.to_game(replay.header.rules).hands
        for finding in coach.review(hands, game=record.number, north_south=record.north_south):
            mistakes[finding.team][finding.kind] += 1
            examples[finding.team].setdefault(finding.kind, finding.as_dict())
    widest = nlargest(_SWINGS, swings(replay.games()), key=lambda swing: abs(swing.points))
    return {
        "swings": [asdict(swing) | {"points": swing.points} for swing in widest if swing.points],
        "coach": {
            team: {
                "figures": asdict(coach.figures[team]),
                "mistakes": mistakes[team],
                "examples": examples[team],
            }
            for team in TEAMS
        },
    }
