"""What the new bot gained in a followed game, as chance of winning, and from what.

Take any table whose chance of winning from each score is known. Another table's chance of winning
exceeds it by the sum, over that table's own hands, of how much better each hand left it than the
first table would have been left from the same score. So the mean gain is a difference in real
games won, whatever the bots do with the score, and however far apart they are.
"""

from dataclasses import dataclass

import numpy as np

from .followed_games import FollowedGame, Source
from .win_chances import WinChances, after


@dataclass(frozen=True, slots=True)
class Gain:
    """Of one hand, or its bags: the leading table's chance after it, less the other table's."""

    game: int
    hand: int
    source: Source
    chance: float


@dataclass(frozen=True, slots=True)
class Gains:
    hands: tuple[Gain, ...]
    unfollowed: float
    """The real result, less the chance, from where a forfeit ended the following game."""


def gains_of(game: FollowedGame, win_chances: WinChances, seed: int) -> Gains:
    steps = [step for step in game.steps if step.first != step.second]
    if not steps and game.unfollowed is None:
        return Gains((), 0.0)
    score_lines = np.array([step.score_line for step in steps], np.int64).reshape(-1, 6).T
    first = np.array([step.first for step in steps], np.int64).reshape(-1, 4).T
    second = np.array([step.second for step in steps], np.int64).reshape(-1, 4).T
    # The first table's points with the second's bags, which sets the part of the bags apart.
    between = np.concatenate([first[:2], second[2:]])
    asked = [after(score_lines, results) for results in (first, between, second)]
    if game.unfollowed is not None:
        asked.append(np.array([game.unfollowed], np.int64).T)
    chances = win_chances.chances(np.hstack(asked), seed).tolist()
    gains: list[Gain] = []
    for place, step in enumerate(steps):
        ours, but_for_bags, theirs = chances[place : 3 * len(steps) : len(steps)]
        assert step.cause is not None
        if step.cause is Source.FORFEITS:
            but_for_bags = ours
        parts = {step.cause: but_for_bags - theirs, Source.BAGS: ours - but_for_bags}
        number = step.score_line.number
        gains += (Gain(game.number, number, source, part) for source, part in parts.items() if part)
    return Gains(tuple(gains), 0.0 if game.unfollowed is None else game.score - chances[-1])
