"""A tournament on this machine: each round's fixtures side by side, and then the next round's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from spades_arena.sandbox.process import Launcher
from spades_arena.stats.pairings.fixtures import Fixture, FixtureResult
from spades_arena.stats.pairings.schedule import EXTRA_PAIRS, Schedule

from ..referee.settings import MatchSettings, check_count
from .cores import run_on_cores
from .match import MAX_CORES, cores_for, play_match
from .result import MatchResult
from .setup import Contestant, Lineup


@dataclass(frozen=True)
class PlayedFixture:
    result: FixtureResult
    matches: tuple[MatchResult, ...] = ()
    """The first, and then one for each extra pair. The higher seed is team a. A bye has none."""
    replays: tuple[Path, ...] = ()


@dataclass(frozen=True)
class LocalTournament:
    """`field` is in order of seed. `settings` are those of each fixture's first match."""

    field: Sequence[tuple[Contestant, Contestant]]
    schedule: Schedule
    settings: MatchSettings
    launcher: Launcher
    extra_pairs: int = EXTRA_PAIRS
    folder: Path | None = None

    def play(self, cores: int, on_fixture: Callable[[PlayedFixture], None]) -> list[PlayedFixture]:
        """Every fixture, by round and slot. `on_fixture` hears of them as they end."""
        check_count("cores", cores, 1, MAX_CORES)
        results: list[PlayedFixture] = []

        def receive(played: PlayedFixture) -> None:
            results.append(played)
            on_fixture(played)

        while fixtures := self.schedule.next_round([played.result for played in results]):
            for bye in (fixture for fixture in fixtures if fixture.second is None):
                receive(PlayedFixture(FixtureResult(bye)))
            due = [fixture for fixture in fixtures if fixture.second is not None]
            lanes = min(cores, len(due))
            tasks = [
                partial(self._play_fixtures, due[n::lanes], cores // lanes) for n in range(lanes)
            ]
            if tasks:
                run_on_cores(tasks, receive)
            results.sort(
                key=lambda played: (played.result.fixture.round, played.result.fixture.slot)
            )
        return results

    def _play_fixtures(
        self, fixtures: Sequence[Fixture], cores: int, send: Callable[[PlayedFixture], None]
    ) -> None:
        for fixture in fixtures:
            played = self._with_match(
                PlayedFixture(FixtureResult(fixture)), self.settings.pairs, cores
            )
            while self.schedule.wants_another_pair(
                played.result, len(played.matches) - 1, self.extra_pairs
            ):
                played = self._with_match(played, 1, cores)
            send(played)

    def _with_match(self, played: PlayedFixture, pairs: int, cores: int) -> PlayedFixture:
        before, fixture = played.result, played.result.fixture
        assert fixture.second is not None
        name = f"round-{fixture.round}-seeds-{fixture.first}-{fixture.second}"
        if played.matches:
            name += f"-extra-{len(played.matches)}"
        lineup: Lineup = {"a": self.field[fixture.first - 1], "b": self.field[fixture.second - 1]}
        settings = replace(self.settings, pairs=pairs, seed=f"{self.settings.seed}/{name}")
        out = self.folder / f"{name}.json.gz" if self.folder else None
        match = play_match(
            lineup, settings, self.launcher, out=out, cores=min(cores, cores_for(pairs))
        )
        won = match.tally
        after = FixtureResult(
            fixture, before.wins + won.wins, before.draws + won.draws, before.losses + won.losses
        )
        matches = (*played.matches, match.without_notes())
        return PlayedFixture(after, matches, (*played.replays, out) if out else ())
