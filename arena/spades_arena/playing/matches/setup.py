"""All that a referee needs to seat a match's bots, in a form that can be sent to another core."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import TypeAlias

from spades_arena.replays.starts import ScoresFrom
from spades_arena.sandbox.process import Isolation, Launcher, OutputListener
from spades_arena.sandbox.program import Program
from spades_arena.teams import TEAMS, Team
from spades_engine import Seat

from ..referee.in_process import InProcessBot, InProcessPlayer
from ..referee.player import Player
from ..referee.referee import Referee
from ..referee.settings import MatchSettings
from ..referee.table import Table

Contestant: TypeAlias = Program | InProcessBot
Lineup: TypeAlias = Mapping[Team, tuple[Contestant, Contestant]]
"""A team's first bot sits N or E, and its second S or W."""
SeatListener: TypeAlias = Callable[[Team, Seat, bytes], None]


@dataclass(frozen=True)
class MatchSetup:
    lineup: Lineup
    settings: MatchSettings
    launcher: Launcher
    scratch: Path
    scores_from: ScoresFrom | None = None

    def referee(
        self, on_game: Callable[[Table], None], on_output: SeatListener | None = None
    ) -> Referee:
        def start_player(team: Team, seat: Seat) -> Player:
            listener = partial(on_output, team, seat) if on_output else None
            return self.start(self.lineup[team][seat // 2], listener)

        return Referee(self.settings, start_player, on_game, self.launcher.limits.memory_mb)

    def start(self, bot: Contestant, listener: OutputListener | None = None) -> Player:
        if isinstance(bot, InProcessBot):
            return InProcessPlayer(bot.factory)
        from ..streams.clocked_player import ClockedPlayer  # Self-play never loads gRPC.

        return ClockedPlayer(bot, self.launcher, self.settings.clock, self.scratch, listener)

    @property
    def teams(self) -> dict[Team, tuple[str, str]]:
        return {team: (self.lineup[team][0].label, self.lineup[team][1].label) for team in TEAMS}

    def replay_header(self, pairs: int) -> dict[str, object]:
        settings = self.settings
        hashes = {
            team: [bot.content_hash for bot in self.lineup[team] if isinstance(bot, Program)]
            for team in TEAMS
        }
        all_programs = all(len(both) == 2 for both in hashes.values())
        return {
            "seed": settings.seed,
            "rules": settings.rules.as_dict(),
            "teams": self.teams,
            "hashes": hashes if all_programs else None,
            "pairs": pairs,
            "tables": settings.tables,
            "clock": asdict(settings.clock),
            "isolation": asdict(self.launcher.isolation if all_programs else Isolation()),
            "arena_version": version("spades-arena"),
            "match_id": settings.match_id,
            **({"fresh_deals": True} if settings.fresh_deals else {}),
            **({"scores_from": self.scores_from} if self.scores_from else {}),
        }
