"""A tournament on this machine: each round's ties side by side, and then the next round's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from ..pairings.ties import Fixture, Result
from ..pairings.tournament import EXTRA_PAIRS, Draw
from ..sandbox.process import Launcher
from .cores import run_on_cores
from .match import MAX_CORES, MatchResult, cores_for, play_match
from .settings import MatchSettings, check_count
from .venue import Contestant, Lineup


@dataclass(frozen=True)
class PlayedTie:
    result: Result
    matches: tuple[MatchResult, ...] = ()
    """The first, and then one for each extra pair. The higher seed is team a. A bye has none."""
    replays: tuple[Path, ...] = ()


@dataclass(frozen=True)
class LocalTournament:
    """`field` is in order of seed. `settings` are those of each tie's first match."""

    field: Sequence[tuple[Contestant, Contestant]]
    draw: Draw
    settings: MatchSettings
    launcher: Launcher
    extra_pairs: int = EXTRA_PAIRS
    folder: Path | None = None

    def play(self, cores: int, on_tie: Callable[[PlayedTie], None]) -> list[PlayedTie]:
        """Every tie, by round and slot. `on_tie` hears of them as they end."""
        check_count("cores", cores, 1, MAX_CORES)
        ties: list[PlayedTie] = []

        def receive(tie: PlayedTie) -> None:
            ties.append(tie)
            on_tie(tie)

        while fixtures := self.draw.next_round([tie.result for tie in ties]):
            for bye in (fixture for fixture in fixtures if fixture.second is None):
                receive(PlayedTie(Result(bye)))
            due = [fixture for fixture in fixtures if fixture.second is not None]
            lanes = min(cores, len(due))
            tasks = [partial(self._play_ties, due[n::lanes], cores // lanes) for n in range(lanes)]
            if tasks:
                run_on_cores(tasks, receive)
            ties.sort(key=lambda tie: (tie.result.fixture.round, tie.result.fixture.slot))
        return ties

    def _play_ties(
        self, fixtures: Sequence[Fixture], cores: int, send: Callable[[PlayedTie], None]
    ) -> None:
        for fixture in fixtures:
            tie = self._with_match(PlayedTie(Result(fixture)), self.settings.pairs, cores)
            while self.draw.wants_another_pair(tie.result, len(tie.matches) - 1, self.extra_pairs):
                tie = self._with_match(tie, 1, cores)
            send(tie)

    def _with_match(self, tie: PlayedTie, pairs: int, cores: int) -> PlayedTie:
        before, fixture = tie.result, tie.result.fixture
        assert fixture.second is not None
        name = f"round-{fixture.round}-seeds-{fixture.first}-{fixture.second}"
        if tie.matches:
            name += f"-extra-{len(tie.matches)}"
        lineup: Lineup = {"a": self.field[fixture.first - 1], "b": self.field[fixture.second - 1]}
        settings = replace(self.settings, pairs=pairs, seed=f"{self.settings.seed}/{name}")
        out = self.folder / f"{name}.json.gz" if self.folder else None
        match = play_match(
            lineup, settings, self.launcher, out=out, cores=min(cores, cores_for(pairs))
        )
        won = match.tally
        after = Result(
            fixture, before.wins + won.wins, before.draws + won.draws, before.losses + won.losses
        )
        # A long event would otherwise hold megabytes of notes for each tie.
        errors = {team: {"errors": text.get("errors", [])} for team, text in match.private.items()}
        matches = (*tie.matches, replace(match, private=errors))
        return PlayedTie(after, matches, (*tie.replays, out) if out else ())
