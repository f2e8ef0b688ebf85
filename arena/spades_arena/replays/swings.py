"""Where a deal's two tables came out differently. The cards were the same, so the play did it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from spades_engine import Side

if TYPE_CHECKING:  # The referee needs only `Swing`, and these are slow to load.
    from .game_record import GameRecord
    from .records import HandRecord


@dataclass(frozen=True, slots=True)
class Swing:
    """One deal. Each margin is team a's points less team b's: first with a as NS, then as EW."""

    pair: int
    hand: int
    margins: tuple[int, int]

    @property
    def points(self) -> int:
        """What team a gained over both tables."""
        return sum(self.margins)

    @property
    def games(self) -> tuple[int, int]:
        return 2 * self.pair - 1, 2 * self.pair


def swings(games: Iterable[GameRecord]) -> Iterator[Swing]:
    """Every deal that both of its tables finished. The games come in a replay's order."""
    stream = iter(games)
    for first, second in zip(stream, stream, strict=False):
        for number, hands in enumerate(zip(first.hands, second.hands, strict=False), 1):
            if hands[0].score and hands[1].score:
                yield Swing(first.pair, number, (_lead(hands[0]), -_lead(hands[1])))


def _lead(hand: HandRecord) -> int:
    """North-South's."""
    points = {side: score.points for side, score in (hand.score or {}).items()}
    return points.get(Side.NS, 0) - points.get(Side.EW, 0)
