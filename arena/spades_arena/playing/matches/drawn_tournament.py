"""A tournament of drawn partners on this machine."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from spades_arena.sandbox.process import Launcher
from spades_arena.stats.pairings.drawn import partnerships
from spades_arena.stats.ratings.partnerships import MixedMatch
from spades_arena.teams import TEAMS

from ..referee.settings import MatchSettings, check_count
from .cores import run_on_cores
from .match import MAX_CORES, play_match
from .result import MatchResult
from .setup import Contestant


@dataclass(frozen=True, order=True)
class Seating:
    round: int
    table: int
    partnership: int
    bots: tuple[int, ...]
    """Their places in the field: team a's two, and then team b's."""


@dataclass(frozen=True)
class PlayedSeating:
    seating: Seating
    match: MatchResult
    replay: Path | None

    @property
    def mixed(self) -> MixedMatch:
        games = [game.encode() for game in self.match.games]
        return MixedMatch((self.seating.round, self.seating.table), self.seating.bots, games)


@dataclass(frozen=True)
class DrawnTournament:
    field: Sequence[Contestant]
    rounds: Sequence[Sequence[tuple[int, ...]]]
    settings: MatchSettings
    launcher: Launcher
    folder: Path | None = None

    @property
    def seatings(self) -> list[Seating]:
        return [
            Seating(round_number, table_number, number, (*teams["a"], *teams["b"]))
            for round_number, tables in enumerate(self.rounds, 1)
            for table_number, table in enumerate(tables, 1)
            for number, teams in enumerate(partnerships(table), 1)
        ]

    def play(self, cores: int, on_match: Callable[[], None]) -> list[PlayedSeating]:
        check_count("cores", cores, 1, MAX_CORES)
        results: list[PlayedSeating] = []

        def receive(played: PlayedSeating) -> None:
            results.append(played)
            on_match()

        due = self.seatings
        lanes = min(cores, len(due))
        run_on_cores([partial(self._play, due[lane::lanes]) for lane in range(lanes)], receive)
        return sorted(results, key=lambda played: played.seating)

    def _play(self, seatings: Sequence[Seating], send: Callable[[PlayedSeating], None]) -> None:
        for seating in seatings:
            table = f"round-{seating.round}-table-{seating.table}"
            settings = replace(self.settings, seed=f"{self.settings.seed}/{table}")
            out = self.folder and self.folder / f"{table}-match-{seating.partnership}.json.gz"
            a1, a2, b1, b2 = (self.field[bot] for bot in seating.bots)
            lineup = dict(zip(TEAMS, ((a1, a2), (b1, b2)), strict=True))
            match = play_match(lineup, settings, self.launcher, out=out)
            send(PlayedSeating(seating, match.without_notes(), out))
