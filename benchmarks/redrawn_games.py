"""Games made by drawing recorded hands again, for a bot too slow to play hundreds of pairs."""

from collections import defaultdict
from random import Random

import numpy as np

from spades_arena import GameOutcome
from spades_arena.comparisons.duels import Duel, Position, Result
from spades_arena.comparisons.prospects import after
from spades_arena.judge.chances import decided
from spades_engine import Rules

_START = Position(0, 0, 0, 0, 1, 0)


def _mirrored(result):
    return Result(result.their_points, result.our_points, result.their_bags, result.our_bags)


def _bagged(position):
    return position.our_bags >= 7, position.their_bags >= 7


def _after(position, result):
    return Position(*after(np.array(position), np.array(result)).tolist())


def _score(position):
    """None while the game goes on."""
    score = decided(Rules(), np.array(position[:2]), np.array(position.number))
    return None if np.isnan(score) else float(score)


def _outcome(number, position):
    """Team a is our side in a pair's first game, and theirs in its second."""
    ours, theirs = ("a", "b") if number % 2 else ("b", "a")
    winner = {1: ours, 0: theirs}.get(_score(position))
    margin = (position.our_total - position.their_total) * (1 if number % 2 else -1)
    return GameOutcome(number, winner, margin, position.number - 1, None, None)


def redrawn(recorded, pairs, *, follows):
    """Pairs in the form of those recorded. Each hand is one that was played with like bags."""
    rng, hands = Random(follows), defaultdict(list)
    for step in (step for _, duels in recorded for step in duels[0].steps):
        hands[_bagged(step.position)].append(step)
        other_way = step._replace(first=_mirrored(step.second), second=_mirrored(step.first))
        hands[_bagged(step.position)[::-1]].append(other_way)
    for pair in range(1, pairs + 1):
        one, two, steps = _START, _START, []
        while _score(one) is None or _score(two) is None:
            leads = _score(one) is None
            step = rng.choice(hands[_bagged(one if leads else two)])
            if follows and leads:
                two = one
            two = two if _score(two) is not None else _after(two, step.second)
            if leads:
                before, one = one, _after(one, step.first)
                steps.append(step._replace(position=before, is_last=_score(one) is not None))
        games = _outcome(2 * pair - 1, one), _outcome(2 * pair, two)
        yield games, (Duel(2 * pair - 1, tuple(steps), None, _score(one)),)
