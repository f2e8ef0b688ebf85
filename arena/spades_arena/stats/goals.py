"""Deciding a class's goals from games that are played for the purpose."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Final
from zlib import crc32

from .ratings.fit import Fit
from .tallies import Z_95

GOAL_PAIRS: Final = 50
MOST_GOAL_GAMES: Final = 1000
RANK_PAIRS: Final = 20
RANK_GAMES: Final = 800
_SURE: Final = 3.3
"""Standard errors from the bar. It is far, since the record is looked at after every match."""


@dataclass(frozen=True)
class GoalRecord:
    """A bot's games against one opponent. Its wins and losses include the forfeits."""

    wins: int = 0
    draws: int = 0
    losses: int = 0
    won_by_forfeit: int = 0
    lost_by_forfeit: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def share(self) -> float:
        return (self.wins + self.draws / 2) / max(self.games, 1)

    @property
    def _played_out(self) -> "GoalRecord":
        """One crash can forfeit many games at once, so forfeits are less sure than they look."""
        wins, losses = self.wins - self.won_by_forfeit, self.losses - self.lost_by_forfeit
        return GoalRecord(wins, self.draws, losses)

    def _lead(self, percent: int) -> float:
        excess = 100 * self.wins + 50 * self.draws - percent * self.games
        return excess / sqrt(max(self.games, 1) * percent * (100 - percent))

    def meets(self, percent: int) -> bool:
        return self._lead(percent) >= 0

    def decides(self, percent: int) -> bool:
        leads = self._lead(percent), self._played_out._lead(percent)
        return self.games >= MOST_GOAL_GAMES or min(leads) >= _SURE or max(leads) <= -_SURE

    def is_close(self, percent: int) -> bool:
        return abs(self._lead(percent)) < Z_95

    def turns_on_forfeits(self, percent: int) -> bool:
        rest = self._played_out
        return rest.games > 0 and rest.meets(percent) != self.meets(percent)


def rank_meetings(
    bots: Sequence[int], played: Counter[tuple[int, int]]
) -> Iterator[tuple[int, int]]:
    """Matches of `RANK_PAIRS` that bring each bot to `RANK_GAMES`, against many opponents.

    `played` counts games by the two bots, the lower first. If a bot drops out, the rest stand.
    """
    played, games = played.copy(), Counter(dict.fromkeys(bots, 0))
    for pair, count in played.items():
        games.update(dict.fromkeys(pair, count))
    while len(bots) > 1 and games[bot := min(bots, key=games.__getitem__)] < RANK_GAMES:
        pairs = [(min(bot, other), max(bot, other)) for other in bots if other != bot]
        pair = min(pairs, key=lambda p: (played[p], games[p[0]] + games[p[1]], crc32(b"%d %d" % p)))
        played[pair] += 2 * RANK_PAIRS
        games.update(dict.fromkeys(pair, 2 * RANK_PAIRS))
        yield pair


def place_in(fitted: Fit, bot: int, top: int) -> tuple[int, bool]:
    """Its rank, and whether luck could have put it on the other side of the cut after `top`."""
    order = sorted(range(len(fitted.ids)), key=lambda n: -fitted.elo[n])
    own, spread = fitted.ids.index(bot), fitted.covariance
    rank = 1 + int((fitted.elo > fitted.elo[own] + 1e-6).sum())
    if top >= len(order):
        return rank, False
    other = order[top] if order.index(own) < top else order[top - 1]
    variance = spread[own, own] + spread[other, other] - 2 * spread[own, other]
    return rank, bool(abs(fitted.elo[own] - fitted.elo[other]) < Z_95 * sqrt(variance))
