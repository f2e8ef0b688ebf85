"""How seldom luck moves a mark. docs/organising.md quotes these figures."""

from collections import Counter
from math import comb

import numpy as np
import pytest

from spades_arena.stats.goals import (
    GOAL_PAIRS,
    RANK_GAMES,
    RANK_PAIRS,
    GoalRecord,
    place_in,
    rank_meetings,
)
from spades_arena.stats.ratings.fit import fit
from spades_arena.stats.tallies import win_chance


def chances(true, bar):
    """Exactly, for independent games: of the wrong mark, and of that with no flag."""
    size = 2 * GOAL_PAIRS
    match = [comb(size, n) * true**n * (1 - true) ** (size - n) for n in range(size + 1)]
    going, games, wrong, unflagged = np.ones(1), 0, 0.0, 0.0
    while going.any():
        going, games = np.convolve(going, match), games + size
        for wins in np.flatnonzero(going):
            if (record := GoalRecord(wins, 0, games - wins)).decides(bar):
                chance, going[wins] = going[wins], 0
                if record.meets(bar) != (100 * true >= bar):
                    wrong += chance
                    unflagged += chance * (not record.is_close(bar))
    return wrong, unflagged


@pytest.mark.parametrize("bar", [30, 50, 60, 90])
@pytest.mark.parametrize("side", [-1, 1])
def test_luck_seldom_moves_a_goal_and_is_nearly_always_flagged_when_it_does(bar, side):
    (near, unflagged), (far, _) = (chances((bar + side * gap) / 100, bar) for gap in (3, 5))
    assert far < 0.001 < near * 10
    assert near < 0.031
    assert unflagged < 0.0002


def test_a_draw_is_half_a_win():
    assert GoalRecord(5, 2, 3).meets(60)
    assert not GoalRecord(5, 1, 4).meets(60)


@pytest.mark.parametrize("size", [2, 3, 40])
def test_everyone_gets_their_games_and_a_dropout_costs_only_its_own(size):
    met = Counter(rank_meetings(range(size), Counter()))
    games = {pair: 2 * RANK_PAIRS * count for pair, count in met.items()}
    for bot in range(size):
        own = [count for pair, count in games.items() if bot in pair]
        assert RANK_GAMES <= sum(own) <= RANK_GAMES + 2 * RANK_PAIRS
        assert len(own) >= min(size - 1, 20)
    rest = Counter({pair: count for pair, count in games.items() if 0 not in pair})
    assert len(list(rank_meetings(range(1, size), rest))) <= 20


@pytest.mark.full
def test_of_two_bots_fifty_elo_apart_the_worse_is_seldom_ranked_higher():
    rng, swapped, unflagged = np.random.default_rng(1), [], []
    meetings = list(rank_meetings(range(40), Counter()))
    for _ in range(40):
        lower, rows = rng.normal(1500, 200, 20), []
        true = np.concatenate([lower, lower + 50])
        for a, b in meetings:
            pairs = np.bincount(rng.binomial(2, win_chance(true[a] - true[b]), RANK_PAIRS), None, 3)
            wins = pairs[1] + 2 * pairs[2]
            rows.append((a, b, wins, 0, 2 * RANK_PAIRS - wins, pairs[0], 0, pairs[1], 0, pairs[2]))
        fitted = fit(range(40), rows, None)
        swapped += list(fitted.elo[:20] > fitted.elo[20:])
        for bot, deserves in enumerate(true >= np.sort(true)[-10]):
            rank, is_close = place_in(fitted, bot, 10)
            unflagged += [not is_close] * bool((rank <= 10) != deserves)
    assert 0 < np.mean(swapped) < 0.02
    assert np.mean(unflagged) < 0.1
