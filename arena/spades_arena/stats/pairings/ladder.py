"""Choosing a ladder's next match, where it will settle the most for its cost."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Final

from ..tallies import win_chance

MATCH_SECONDS: Final = 10
"""What a match aims to take. It is also about the longest that an upload waits for a worker."""
FIRST_PAIRS: Final = 1
MOST_PAIRS: Final = 64
_ANCHOR_SHARE: Final = 0.2
_ANCHOR_REACH: Final = 400
_ASSUMED_SECONDS: Final = 1.0
_HOUSE_THRIFT: Final = 10


@dataclass(frozen=True)
class Contender:
    id: int
    owner: int
    is_house: bool
    is_anchor: bool
    elo: float
    margin: float
    games: int
    pending_games: int
    provisional: bool
    settled: bool
    seconds_per_game: float | None
    """None until it has played."""

    @property
    def seconds_a_game(self) -> float:
        return self.seconds_per_game or _ASSUMED_SECONDS

    @property
    def is_new(self) -> bool:
        return self.games + self.pending_games == 0


def choose_subject(
    contenders: Iterable[Contender], seconds_used: Mapping[int, float]
) -> Contender | None:
    """The bot that the next match is for, or None when the ladder is settled.

    A new version comes first. After that, owners take turns by the worker time that they have had
    lately, so many bots or slow ones win their owner no larger share. The house, whose strongest
    bots are slow and take long to place, gets a tenth of an owner's share while any owner wants it.
    """

    def urgency(bot: Contender) -> tuple[object, ...]:
        used = seconds_used.get(bot.owner, 0) * (_HOUSE_THRIFT if bot.is_house else 1)
        waits = (not bot.is_new, bot.is_new and bot.is_house, used)
        return (*waits, bot.pending_games, not bot.provisional, bot.games, bot.id)

    # A bot's speed is unknown until its first match ends, so that match is its only one.
    wanting = (bot for bot in contenders if not bot.settled and (bot.games or bot.is_new))
    return min(wanting, key=urgency, default=None)


def choose_opponent(
    subject: Contender, contenders: Sequence[Contender], games_against: Mapping[int, int]
) -> Contender | None:
    """`games_against` counts the subject's games, pending ones too, by opponent."""
    rated = [
        bot
        for bot in contenders
        if bot.id != subject.id and (bot.owner != subject.owner or subject.is_house)
    ]
    for anchor in (bot for bot in rated if bot.is_anchor):
        linked = games_against.get(anchor.id, 0) > _ANCHOR_SHARE * sum(games_against.values())
        if not linked and abs(subject.elo - anchor.elo) <= _ANCHOR_REACH:
            return anchor

    def worth(bot: Contender) -> tuple[float, int]:
        chance = win_chance(subject.elo - bot.elo)
        information = chance * (1 - chance) * (1 if bot.settled else 1.5)
        known = 1 / (1 + (bot.margin / 300) ** 2)
        # A rating should not rest on one opponent, whose style may happen to suit.
        fresh = 1 / (1 + games_against.get(bot.id, 0) / 64)
        return information * known * fresh / seconds_a_pair(subject, bot) ** 0.5, -bot.id

    return max(rated, key=worth, default=None)


def seconds_a_pair(first: Contender, second: Contender) -> float:
    return 2 * (first.seconds_a_game + second.seconds_a_game)


def choose_pairs(first: Contender, second: Contender) -> int:
    if first.seconds_per_game is None or second.seconds_per_game is None:
        return FIRST_PAIRS
    return max(1, min(MOST_PAIRS, round(MATCH_SECONDS / seconds_a_pair(first, second))))
