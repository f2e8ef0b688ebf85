"""A tournament's next round and its standings, from the results so far."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from math import inf
from typing import Final

from spades_arena.errors import UsageError

from . import brackets, round_robin, swiss
from .fixtures import Fixture, FixtureResult, Format

EXTRA_PAIRS: Final = 10
"""A level knockout fixture plays one more pair at a time, by default up to this many."""

_LEAGUE_ORDER: Final = "Points (1 for a fixture won or a bye, ½ for a draw), then {}, then seed."
_KNOCKOUT_ORDER: Final = "The round reached, then the share of games won, then seed."
TIE_BREAKS: Final = {
    Format.ROUND_ROBIN: _LEAGUE_ORDER.format(
        "points among those who are level, then the share of games won"
    ),
    Format.SWISS: _LEAGUE_ORDER.format("the opponents' points, then the share of games won"),
    Format.SINGLE_ELIMINATION: _KNOCKOUT_ORDER,
    Format.DOUBLE_ELIMINATION: _KNOCKOUT_ORDER,
}


@dataclass
class EntrantScore:
    seed: int
    rank: int = 0
    points: float = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    """These three count games."""
    tie_break: float = 0
    out_in_round: int | None = None

    @property
    def share(self) -> float:
        games = self.wins + self.draws + self.losses
        return (self.wins + self.draws / 2) / games if games else 0.0


@dataclass(frozen=True)
class Schedule:
    """Who meets whom, round by round. `swiss_rounds` is cut to what the field can play."""

    format: Format
    size: int
    swiss_rounds: int | None = None

    def __post_init__(self) -> None:
        if self.size < 2:
            raise UsageError(f"A tournament needs at least 2 bots, not {self.size}.")

    @property
    def lives(self) -> int:
        return 2 if self.format is Format.DOUBLE_ELIMINATION else 1

    @property
    def most_rounds(self) -> int:
        if self.format.is_knockout:
            return brackets.bracket(self.size, self.lives)[-1].round
        everyone = round_robin.round_count(self.size)
        if self.format is Format.SWISS:
            return min(self.swiss_rounds or swiss.usual_rounds(self.size), everyone)
        return everyone

    @property
    def most_fixtures(self) -> int:
        """Byes are not counted."""
        if self.format.is_knockout:
            return self.lives * self.size - 1
        return self.most_rounds * (self.size // 2)

    def next_round(
        self, results: Sequence[FixtureResult], withdrawn: Collection[int] = ()
    ) -> list[Fixture]:
        """`results` are those of every round so far. Empty when the tournament is over.

        Swiss pairs around the withdrawn. In the other formats their fixtures are walkovers.
        """
        round = max((result.fixture.round for result in results), default=0) + 1
        if round > self.most_rounds:
            return []
        if self.format.is_knockout:
            return brackets.fixtures(self.size, self.lives, results, round)
        if self.format is Format.ROUND_ROBIN:
            return round_robin.fixtures(self.size, round)
        standings = [row for row in self.standings(results) if row.seed not in withdrawn]
        if len(standings) < 2:
            return []
        points = {row.seed: row.points for row in standings}
        return swiss.fixtures(list(points), points, results, round)

    def wants_another_pair(
        self, result: FixtureResult, extra_played: int, extra_pairs: int
    ) -> bool:
        return self.format.is_knockout and result.is_level and extra_played < extra_pairs

    def standings(self, results: Sequence[FixtureResult]) -> list[EntrantScore]:
        """From first to last, in the order that `TIE_BREAKS` states. No two share a rank."""
        rows = {seed: EntrantScore(seed) for seed in range(1, self.size + 1)}
        for result in results:
            for seed, won, lost in _sides(result):
                row = rows[seed]
                row.wins, row.losses = row.wins + won, row.losses + lost
                row.draws += result.draws
                through = self.format.is_knockout and result.goes_through == seed
                row.points += through if self.format.is_knockout else result.points(seed)
        if self.format.is_knockout:
            self._mark_the_fallen(rows, results)
            standings = sorted(rows.values(), key=lambda r: (-(r.out_in_round or inf), -r.share))
        else:
            self._add_tie_breaks(rows, results)
            standings = sorted(rows.values(), key=lambda r: (-r.points, -r.tie_break, -r.share))
        for rank, row in enumerate(standings, 1):
            row.rank = rank
        return standings

    def _mark_the_fallen(
        self, rows: dict[int, EntrantScore], results: Sequence[FixtureResult]
    ) -> None:
        lives = dict.fromkeys(rows, self.lives)
        for result in sorted(results, key=lambda result: result.fixture.round):
            if (seed := result.beaten) is not None:
                lives[seed] -= 1
                if not lives[seed]:
                    rows[seed].out_in_round = result.fixture.round

    def _add_tie_breaks(
        self, rows: dict[int, EntrantScore], results: Sequence[FixtureResult]
    ) -> None:
        for result in results:
            if result.fixture.second is None:
                continue
            both = rows[result.fixture.first], rows[result.fixture.second]
            for own, other in (both, both[::-1]):
                if self.format is Format.SWISS:
                    own.tie_break += other.points
                elif own.points == other.points:
                    own.tie_break += result.points(own.seed)


def _sides(result: FixtureResult) -> list[tuple[int, int, int]]:
    """Each seed in a fixture, with the games that it won and lost."""
    first, second = result.fixture.first, result.fixture.second
    sides = [(first, result.wins, result.losses)]
    return sides if second is None else [*sides, (second, result.losses, result.wins)]
