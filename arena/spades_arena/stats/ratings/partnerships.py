"""The results of matches between drawn partners, bot by bot."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Final

from ..tallies import Tally

_POINTS: Final = {"a": 1.0, None: 0.5, "b": 0.0}


def culprit(game: Mapping[str, Any]) -> int | None:
    """The bot that forfeited it, as an index into team a's two and then team b's two."""
    if not game["fault"]:
        return None
    return int(2 * (game["winner"] == "a") + (game["fault"]["seat"] in "SW"))


def points_of_a(game: Mapping[str, Any]) -> float:
    return _POINTS[game["winner"]]


@dataclass(frozen=True)
class MixedMatch:
    """One of a table's three matches."""

    table: Hashable
    """The same for the matches that share their deals."""
    bots: tuple[int, ...]
    """The ids of team a's two, and then of team b's."""
    games: Sequence[Mapping[str, Any]]
    """As `GameOutcome.encode` writes them."""

    def record(self, place: int, against: int | None = None) -> Tally:
        """Of the bot at that index, without the games that its partner forfeited.

        With `against`, also without those that this opponent's partner did.
        """
        spared = {place ^ 1} if against is None else {place ^ 1, against ^ 1}
        spared = {each for each in spared if self.bots[each] != self.bots[each ^ 1]}
        points = [points_of_a(game) for game in self.games if culprit(game) not in spared]
        of_a = Tally(points.count(1), points.count(0.5), points.count(0))
        return of_a if place < 2 else of_a.reversed()

    def faults(self, place: int) -> list[str]:
        """The kind of each forfeit by the bot at that index."""
        return [game["fault"]["kind"] for game in self.games if culprit(game) == place]

    @property
    def places(self) -> list[int]:
        """One for each bot. A house bot that fills two seats of a table is left out."""
        return [place for place, bot in enumerate(self.bots) if self.bots.count(bot) == 1]
