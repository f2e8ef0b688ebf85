"""A match's result, and the recorder that gathers it from the cores and saves the replay."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Any

from spades_arena.output_files import save
from spades_arena.replays.starts import ScoresFrom
from spades_arena.replays.writer import GameBuffer, replay_lines
from spades_arena.sandbox.process import Launcher
from spades_arena.stats.tallies import Tally
from spades_arena.teams import TEAMS, Team

from ..referee.outcomes import BotUsage, GameOutcome, tally
from ..referee.settings import MatchSettings
from .setup import Lineup, MatchSetup


@dataclass(frozen=True)
class MatchResult:
    settings: MatchSettings
    teams: dict[Team, tuple[str, str]]
    games: list[GameOutcome] = field(repr=False)
    private: dict[str, Any] = field(repr=False)
    """The bots' own text, as under the replay's key of that name."""
    cpu_seconds: dict[Team, float]
    decisions: dict[Team, int]
    scores_from: ScoresFrom | None = None
    """Set if some of the games took their scores from others, in a comparison by hands."""

    @property
    def tally(self) -> Tally:
        return tally(self.games, firsts_only=self.scores_from == "first-game")

    def faults(self, team: Team) -> list[GameOutcome]:
        """The games that a team forfeited."""
        return [game for game in self.games if game.fault and game.winner != team]

    def without_notes(self) -> "MatchResult":
        """A long event would otherwise hold megabytes of them for each match."""
        errors = {team: {"errors": text.get("errors", [])} for team, text in self.private.items()}
        return replace(self, private=errors)


class MatchRecorder:
    def __init__(self, setup: MatchSetup, buffer: GameBuffer, out: Path | None) -> None:
        self.setup = setup
        self.usage = BotUsage()
        self._buffer = buffer
        self._out = out

    def add_game(self, number: int, line: bytes) -> None:
        if self._out is not None:
            self._buffer.add(number, line)

    def finish(self, games: Iterable[GameOutcome], *, keep_text_apart: bool = False) -> MatchResult:
        """`games` are whole pairs, from the first on. Any later game that was played is dropped."""
        counted = sorted(games, key=lambda game: game.number)
        private: dict[str, Any] = {
            team: self.usage.private[team].encode(len(counted)) for team in TEAMS
        }
        if self._out is not None and counted:
            header = self.setup.replay_header(len(counted) // 2)
            lines = islice(self._buffer.lines(), len(counted))
            save(self._out, replay_lines(header, lines, {} if keep_text_apart else private))
        setup, usage = self.setup, self.usage
        return MatchResult(
            *(setup.settings, setup.teams, counted, private),
            *(usage.cpu_seconds, usage.decisions, setup.scores_from),
        )


@contextmanager
def recording(
    lineup: Lineup,
    settings: MatchSettings,
    launcher: Launcher,
    out: Path | None,
    scores_from: ScoresFrom | None = None,
) -> Iterator[MatchRecorder]:
    with (
        tempfile.TemporaryDirectory(prefix="arena-") as scratch,
        closing(GameBuffer(Path(scratch))) as buffer,
    ):
        setup = MatchSetup(lineup, settings, launcher, Path(scratch), scores_from)
        yield MatchRecorder(setup, buffer, out)
