"""The 95% intervals hold the truth 93 to 97% of the time, however a pair's games are related."""

import numpy as np
import pytest

from benchmarks.coverage import (
    ANCHOR,
    CORRELATIONS,
    FEWER_INTERVALS,
    KINDS,
    SCHEDULES,
    League,
    coverage,
)

SMALL = ["2 bots, 200 pairs", "8 bots, all against all, 5 pairs"]


@pytest.mark.parametrize("correlation", CORRELATIONS)
@pytest.mark.parametrize("schedule", SMALL)
@pytest.mark.full
def test_intervals_cover_the_truth(schedule, correlation):
    assert 0.93 <= coverage(schedule, correlation, 4000) <= 0.97


@pytest.mark.full
@pytest.mark.parametrize("correlation", CORRELATIONS)
@pytest.mark.parametrize("schedule", SCHEDULES)
def test_intervals_cover_the_truth_under_every_schedule(schedule, correlation):
    assert 0.93 <= coverage(schedule, correlation) <= 0.97


@pytest.mark.full
@pytest.mark.parametrize("correlation", CORRELATIONS)
@pytest.mark.parametrize(
    ("kind", "schedule"), [(kind, name) for kind in list(KINDS)[1:] for name in KINDS[kind][1]]
)
def test_intervals_cover_the_truth_with_drawn_partners_and_crashes(kind, schedule, correlation):
    assert 0.93 <= coverage(schedule, correlation, FEWER_INTERVALS, kind=kind) <= 0.97


def test_counting_games_as_independent_would_fail_this_simulation():
    rng, covered = np.random.default_rng(1), []
    for _ in range(1000):
        league = League(rng, 2, correlation=0.9).round_robin(200)
        tally = league.totals[ANCHOR, 1]
        margin = 1.96 * 400 / np.log(10) / np.sqrt(tally.games * tally.score * (1 - tally.score))
        covered.append(abs(league.fit().elo[1] - league.truth[1]) <= margin)
    assert np.mean(covered) < 0.9


def test_a_bots_true_rank_is_nearly_always_in_its_range():
    rng, inside = np.random.default_rng(1), []
    for _ in range(200):
        league = League(rng, 8, correlation=-0.5).round_robin(30)
        ranks = np.argsort(np.argsort(-league.truth)) + 1
        inside += [
            p.best_rank <= ranks[bot] <= p.worst_rank for bot, p in league.placings().items()
        ]
    assert np.mean(inside) >= 0.95


def test_the_interval_of_a_lone_record_covers_the_truth():
    rng, covered = np.random.default_rng(1), []
    for _ in range(2000):
        league = League(rng, 2, correlation=-0.5).round_robin(100)
        _, low, high = league.totals[ANCHOR, 1].elo_difference()
        covered.append(low <= league.truth[ANCHOR] - league.truth[1] <= high)
    assert 0.93 <= np.mean(covered) <= 0.97
