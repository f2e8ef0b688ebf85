"""Refereeing one game by itself, and writing its replay."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from spades_arena.output_files import save
from spades_arena.replays.encoder import to_json
from spades_arena.replays.writer import replay_lines
from spades_arena.sandbox.process import Launcher
from spades_arena.sandbox.program import Program
from spades_arena.teams import TEAMS
from spades_engine import Game, Seat
from spades_protocol import Bot

from ..matches.setup import Lineup, MatchSetup
from ..referee.in_process import InProcessBot
from ..referee.player import Player
from ..referee.referee import Referee
from ..referee.settings import MatchSettings
from ..referee.table import Table


class SingleGame:
    """Team a is North-South."""

    def __init__(
        self, settings: MatchSettings, launcher: Launcher, start: Callable[[Seat], Player]
    ) -> None:
        self._settings, self._launcher = settings, launcher
        self._finished: list[Table] = []
        self._referee = Referee(
            settings, lambda _, seat: start(seat), self._finished.append, launcher.limits.memory_mb
        )

    @property
    def game(self) -> Game:
        """Once `play` has begun."""
        return (self._finished or self._referee.tables)[0].game

    def play(self) -> tuple[Table, dict[str, Any]]:
        """Also the bots' text."""
        self._referee.play_half([1], "a")
        return self._finished[0], {team: self._referee.private[team].encode() for team in TEAMS}

    def save(self, out: Path, seats: Sequence[Program | str], private: dict[str, Any]) -> None:
        """`seats` begin with North. One that is no program is given by its label."""
        bots = [InProcessBot(each, Bot) if isinstance(each, str) else each for each in seats]
        lineup: Lineup = {"a": (bots[0], bots[2]), "b": (bots[1], bots[3])}
        setup = MatchSetup(lineup, self._settings, self._launcher, out.parent)
        header = setup.replay_header(1) | {"single_game": True}
        save(out, replay_lines(header, [to_json(self._finished[0].encode())], private))
