"""Choosing a ladder's next match, where it will tell the most for each second of a worker."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Final

from ..tallies import ELO_PER_LOGIT, PROVISIONAL_GAMES, PROVISIONAL_MARGIN, Z_95, win_chance

START_SECONDS: Final = 1.5
"""What a match costs before its games. These seconds are all CPU time, which load leaves alone."""
MATCH_SECONDS: Final = 15
"""The most play in a match. It is also about the longest that an upload waits for a worker."""
MOST_PAIRS: Final = 64
_HURRIED_SECONDS: Final = 300
"""Once an owner's unranked bots have had this much lately, they take turns with everyone else."""
REFEREE_SECONDS: Final = 0.008
"""For a team in a game."""
_ANCHOR_SECONDS: Final = 0.015
_ASSUMED_SECONDS: Final = MATCH_SECONDS / 2
"""So that a bot of unknown pace plays one pair."""
_ANCHOR_SHARE: Final = 0.2
_ANCHOR_REACH: Final = 400
_HOUSE_THRIFT: Final = 10
_USUAL_GAP: Final = 300
"""From the anchor to a new bot. The fit's prior is wider, so as to rule nothing out."""
_RANKED_VARIANCE: Final = 0.9 * (PROVISIONAL_MARGIN / Z_95) ** 2
"""Somewhat better than a rank asks, since a few more games cost less than another match."""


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
    """In the matches that its rating does not yet count."""
    provisional: bool
    settled: bool
    seconds_per_game: float | None
    """Its own, as a team. None until it has been measured."""

    @property
    def seconds_a_game(self) -> float:
        assumed = _ANCHOR_SECONDS if self.is_anchor else _ASSUMED_SECONDS
        own = assumed if self.seconds_per_game is None else self.seconds_per_game
        return own + REFEREE_SECONDS

    @property
    def variance(self) -> float:
        return (self.margin / Z_95) ** 2

    @property
    def is_new(self) -> bool:
        return self.games + self.pending_games == 0

    @property
    def wants_a_match(self) -> bool:
        """Not while those that it has may be enough, or its first has yet to show its strength."""
        if self.provisional and self.pending_games:
            return self.games > 0 and self.pending_games < games_to_rank(self, self.elo, 0)
        return not self.settled


def _information(bot: Contender, elo: float, variance: float) -> float:
    """The precision that a game adds to a gap, averaged over the gaps that there may be."""
    doubt = (
        1 + math.pi / 8 * (min(bot.variance, _USUAL_GAP**2) + variance) / ELO_PER_LOGIT**2
    ) ** -0.5
    chance = win_chance(doubt * (bot.elo - elo))
    return max(doubt * chance * (1 - chance), 1e-9) / ELO_PER_LOGIT**2


def games_to_rank(bot: Contender, elo: float, variance: float) -> float:
    """For a provisional bot, against an opponent whose rating is known that well."""
    lacking = max(1 / _RANKED_VARIANCE - 1 / bot.variance, 1e-9)
    room, most = 1 / lacking - variance, PROVISIONAL_GAMES - bot.games
    return min(1 / (room * _information(bot, elo, variance)), most) if room > 0 else most


def choose_newcomer(
    contenders: Iterable[Contender], seconds_hurried: Mapping[int, float]
) -> Contender | None:
    """An author's bot that has no rank, and whose match goes ahead of the ladders' others.

    The owner goes first who will have had least by the match's end, so quick bots wait least.
    """

    def had(bot: Contender) -> float:
        return seconds_hurried.get(bot.owner, 0)

    def by_the_end(bot: Contender) -> tuple[float, int]:
        play = games_to_rank(bot, bot.elo, 0) * bot.seconds_a_game
        return had(bot) + min(play, MATCH_SECONDS), bot.id

    unranked = (bot for bot in contenders if bot.provisional and not bot.is_house)
    wanting = (b for b in unranked if b.wants_a_match and (b.is_new or had(b) < _HURRIED_SECONDS))
    return min(wanting, key=by_the_end, default=None)


def choose_subject(
    contenders: Iterable[Contender], seconds_used: Mapping[int, float]
) -> Contender | None:
    """The bot that the next match is for when no newcomer wants one. None if the ladder is settled.

    Owners take turns by the worker time that they have had lately, so many bots or slow ones win
    their owner no larger share. The house, whose strongest bots are slow and take long to place,
    gets a tenth of an owner's share while any owner wants it.
    """

    def urgency(bot: Contender) -> tuple[object, ...]:
        used = seconds_used.get(bot.owner, 0) * (_HOUSE_THRIFT if bot.is_house else 1)
        return not bot.is_new, used, bot.pending_games, not bot.provisional, bot.games, bot.id

    return min((bot for bot in contenders if bot.wants_a_match), key=urgency, default=None)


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
        pairs, met = choose_pairs(subject, bot), games_against.get(bot.id, 0)
        a_game = _information(subject, bot.elo, bot.variance)
        if subject.provisional:
            # Games say nothing of the scale beyond what is known of the opponent.
            before, after = (
                games * a_game / (1 + games * a_game * bot.variance)
                for games in (met, met + 2 * pairs)
            )
            learnt = after - before
        else:
            # A rating should not rest on one opponent, whose style may happen to suit.
            learnt = 2 * pairs * a_game / (1 + (bot.margin / 300) ** 2) / (1 + met / 64)
        seconds = START_SECONDS + pairs * seconds_a_pair(subject, bot)
        return learnt * (1 if bot.settled else 1.5) / seconds, -bot.id

    return max(rated, key=worth, default=None)


def seconds_a_pair(first: Contender, second: Contender) -> float:
    return 2 * (first.seconds_a_game + second.seconds_a_game)


def choose_pairs(subject: Contender, opponent: Contender) -> int:
    """A bot with no rank plays about as many as will give it one, and enough to repay the start."""
    a_pair = seconds_a_pair(subject, opponent)
    pairs = min(MOST_PAIRS, round(MATCH_SECONDS / a_pair))
    if subject.provisional:
        games = games_to_rank(subject, opponent.elo, opponent.variance) - subject.pending_games
        pairs = min(pairs, math.ceil(max(games / 2, START_SECONDS / a_pair)))
    return max(1, pairs)


def seconds_to_rank(bot: Contender, anchor: Contender, *, is_drawn: bool) -> float:
    """Of a worker, for a provisional bot. With drawn partners a game tells a quarter as much."""
    games = games_to_rank(bot, anchor.elo, 0) * (4 if is_drawn else 1)
    pairs = min(games, PROVISIONAL_GAMES - bot.games) / 2
    play = pairs * seconds_a_pair(bot, anchor)
    return play + START_SECONDS * math.ceil(max(play / MATCH_SECONDS, pairs / MOST_PAIRS))
