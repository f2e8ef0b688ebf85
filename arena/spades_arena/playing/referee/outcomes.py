"""What a match came to, small enough to keep for every game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from spades_arena.replays.faults import Fault
from spades_arena.replays.private import PrivateText
from spades_arena.replays.swings import Swing
from spades_arena.stats.point_sources import Sources, leads_by_source
from spades_arena.stats.tallies import Tally
from spades_arena.teams import TEAMS, Team, team_at
from spades_engine import Side

from .table import Table


@dataclass(frozen=True, slots=True)
class GameOutcome:
    number: int
    winner: Team | None
    margin: int
    """Team a's total less team b's."""
    hands: int
    fault: Fault | None
    incident: int | None
    sources: Sources = field(default=Sources(), compare=False, repr=False)
    """Team a's lead in points, by source."""
    leads: tuple[int, ...] = field(default=(), compare=False, repr=False)
    """The same for each finished hand."""

    @classmethod
    def of(cls, table: Table) -> GameOutcome:
        result, totals = table.game.result, table.game.totals
        assert result is not None
        ours = Side.NS if table.north_south == "a" else Side.EW
        scores = [hand.scores() for hand in table.game.hands if hand.is_over]
        return cls(
            table.number,
            None if result.winner is None else team_at(result.winner, table.north_south),
            totals[ours] - totals[ours.opponents],
            len(table.game.hands),
            table.fault,
            table.incident,
            leads_by_source(table.game.hands, ours),
            tuple(score[ours].points - score[ours.opponents].points for score in scores),
        )

    def encode(self) -> dict[str, object]:
        return {
            "game": self.number,
            "winner": self.winner,
            "margin": self.margin,
            "hands": self.hands,
            "fault": self.fault.encode() if self.fault else None,
        }

    @property
    def half_points(self) -> int:
        """Team a's: 2 for a win and 1 for a draw."""
        return {"a": 2, None: 1, "b": 0}[self.winner]


def pairs_of(games: Iterable[GameOutcome]) -> Iterator[tuple[GameOutcome, GameOutcome]]:
    ordered = sorted(games, key=lambda game: game.number)
    return zip(ordered[::2], ordered[1::2], strict=True)


def swings_in(games: Iterable[GameOutcome]) -> Iterator[Swing]:
    """Every deal that both of its tables finished."""
    for first, second in pairs_of(games):
        for number, margins in enumerate(zip(first.leads, second.leads, strict=False), 1):
            yield Swing(second.number // 2, number, margins)


def tally(games: Iterable[GameOutcome], *, firsts_only: bool = False) -> Tally:
    """With `firsts_only` each pair is its first game, since the second only followed that."""
    pairs = [(first, first if firsts_only else second) for first, second in pairs_of(games)]
    record = Counter(game.winner for pair in pairs for game in pair[firsts_only:])
    return Tally.of_pairs(
        (
            (first.half_points + second.half_points, {first.incident, second.incident} - {None})
            for first, second in pairs
        ),
        wins=record["a"],
        draws=record[None],
        losses=record["b"],
    )


@dataclass
class BotUsage:
    """What each team's bots have written and used."""

    private: dict[Team, PrivateText] = field(
        default_factory=lambda: {team: PrivateText() for team in TEAMS}
    )
    cpu_seconds: dict[Team, float] = field(default_factory=lambda: dict.fromkeys(TEAMS, 0.0))
    decisions: dict[Team, int] = field(default_factory=lambda: dict.fromkeys(TEAMS, 0))

    def merge(self, other: BotUsage) -> None:
        for team in TEAMS:
            self.private[team].merge(other.private[team])
            self.cpu_seconds[team] += other.cpu_seconds[team]
            self.decisions[team] += other.decisions[team]
