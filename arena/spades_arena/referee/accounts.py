"""What each team's bots have written and used."""

from dataclasses import dataclass, field

from ..replays.private import PrivateText
from ..teams import TEAMS, Team


@dataclass
class Accounts:
    private: dict[Team, PrivateText] = field(
        default_factory=lambda: {team: PrivateText() for team in TEAMS}
    )
    cpu_seconds: dict[Team, float] = field(default_factory=lambda: dict.fromkeys(TEAMS, 0.0))
    decisions: dict[Team, int] = field(default_factory=lambda: dict.fromkeys(TEAMS, 0))

    def merge(self, other: "Accounts") -> None:
        for team in TEAMS:
            self.private[team].merge(other.private[team])
            self.cpu_seconds[team] += other.cpu_seconds[team]
            self.decisions[team] += other.decisions[team]
