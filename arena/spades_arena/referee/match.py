"""A whole match: programs in, a result and a replay out."""

import tempfile
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import asdict, dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeAlias

from spades_engine import Seat

from ..ratings.tallies import Tally
from ..replays.encoding import to_json
from ..replays.writing import Spool, replay_lines, save
from ..sandbox.process import Launcher
from ..sandbox.program import Program
from ..teams import TEAMS, Team
from .outcomes import GameOutcome, tally
from .player import Player
from .referee import Referee
from .remote import RemotePlayer
from .settings import MatchSettings
from .table import Table

Lineup: TypeAlias = Mapping[Team, tuple[Program, Program]]
"""A team's first bot sits N or E, and its second S or W."""


@dataclass(frozen=True)
class MatchResult:
    settings: MatchSettings
    teams: dict[Team, tuple[str, str]]
    games: list[GameOutcome]
    private: dict[str, Any]
    """The bots' own text, as under the replay's key of that name."""
    cpu_seconds: dict[Team, float]
    decisions: dict[Team, int]

    @property
    def tally(self) -> Tally:
        return tally(self.games)

    def faults(self, team: Team) -> list[GameOutcome]:
        """The games that a team forfeited."""
        return [game for game in self.games if game.fault and game.winner != team]


def play_match(
    lineup: Lineup,
    settings: MatchSettings,
    launcher: Launcher,
    *,
    out: Path | None = None,
    keep_text_apart: bool = False,
    on_game: Callable[[GameOutcome], None] | None = None,
    on_output: Callable[[Team, Seat, bytes], None] | None = None,
) -> MatchResult:
    """With `keep_text_apart`, the replay at `out` holds none of the bots' text."""
    games: list[GameOutcome] = []
    with (
        tempfile.TemporaryDirectory(prefix="arena-") as scratch,
        closing(Spool(Path(scratch))) as spool,
    ):

        def start_player(team: Team, seat: Seat) -> Player:
            listener = partial(on_output, team, seat) if on_output else None
            program = lineup[team][seat // 2]
            return RemotePlayer(program, launcher, settings.clock, Path(scratch), listener)

        def record(table: Table) -> None:
            if out is not None:
                spool.add(table.number, to_json(table.encode()))
            games.append(GameOutcome.of(table))
            if on_game:
                on_game(games[-1])

        referee = Referee(settings, start_player, record, launcher.limits.memory_mb)
        referee.play(range(1, settings.pairs + 1))
        result = MatchResult(
            settings,
            {team: (lineup[team][0].label, lineup[team][1].label) for team in TEAMS},
            sorted(games, key=lambda game: game.number),
            {team: referee.private[team].encode() for team in TEAMS},
            referee.cpu_seconds,
            referee.decisions,
        )
        if out is not None:
            header = {
                "seed": settings.seed,
                "rules": settings.rules.as_dict(),
                "teams": result.teams,
                "hashes": {team: [bot.content_hash for bot in lineup[team]] for team in TEAMS},
                "pairs": settings.pairs,
                "tables": settings.tables,
                "clock": asdict(settings.clock),
                "isolation": asdict(launcher.isolation),
                "arena_version": version("spades-arena"),
                "match_id": settings.match_id,
            }
            save(
                out, replay_lines(header, spool.lines(), {} if keep_text_apart else result.private)
            )
    return result
