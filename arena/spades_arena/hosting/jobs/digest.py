"""What the site shows of a match without opening its replay again."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from heapq import nlargest
from itertools import islice
from typing import Any, Final

from spades_arena.playing.referee.outcomes import GameOutcome, swings_in
from spades_arena.replays.replay import Replay
from spades_arena.replays.swings import Swing
from spades_arena.teams import TEAMS, Team
from spades_arena.workbench.coach import Coach, Figures, Finding

_COACHED_GAMES: Final = 8
"""Coaching a game takes longer than cheap bots take to play it, so a match gives a sample."""
_SWINGS: Final = 8


@dataclass(frozen=True)
class Digest:
    swings: list[Swing]
    figures: dict[Team, Figures]
    findings: list[Finding]

    @classmethod
    def of(cls, replay: Replay, games: Iterable[GameOutcome]) -> "Digest":
        coach, findings = Coach(), list[Finding]()
        for record in islice(replay.games(), _COACHED_GAMES):
            hands = record.to_game(replay.header.rules).hands
            findings += coach.review(hands, game=record.number, north_south=record.north_south)
        widest = nlargest(_SWINGS, swings_in(games), key=lambda swing: abs(swing.points))
        return cls([swing for swing in widest if swing.points], coach.figures, findings)

    def encode(self) -> dict[str, Any]:
        """As the database keeps it: a count of each kind of finding, and the first of that kind."""
        return {
            "swings": [asdict(swing) | {"points": swing.points} for swing in self.swings],
            "coach": {team: self._review(team) for team in TEAMS},
        }

    def _review(self, team: Team) -> dict[str, Any]:
        own = [finding for finding in self.findings if finding.team == team]
        return {
            "figures": asdict(self.figures[team]),
            "mistakes": Counter(finding.kind for finding in own),
            "examples": {finding.kind: finding.as_dict() for finding in reversed(own)},
        }
