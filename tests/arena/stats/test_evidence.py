import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spades_arena import Sprt, UsageError
from spades_arena.stats.tallies import win_chance

counts = st.tuples(*[st.integers(0, 3) | st.integers(0, 10**6)] * 5)
elos = st.lists(st.integers(-1000, 1000), min_size=2, max_size=2, unique=True).map(sorted)


def test_no_pairs_are_no_evidence():
    assert Sprt().evidence([0] * 5) == 0


def test_the_bounds_are_walds_with_a_margin():
    assert Sprt(alpha=0.01, beta=0.1).bounds == pytest.approx(
        (math.log(0.1 / 0.99 / 1.5), math.log(90 * 1.5))
    )


def test_pairs_that_are_all_won_or_lost_are_tosses_of_a_coin():
    ahead = win_chance(20)
    coin = 60 * math.log(2 * ahead) + 40 * math.log(2 - 2 * ahead)
    assert Sprt().evidence([40, 0, 0, 0, 60]) == pytest.approx(coin)


def test_level_pairs_count_by_how_seldom_a_stronger_bot_could_draw_them_all():
    assert Sprt().evidence([0, 0, 30, 0, 0]) == pytest.approx(30 * math.log(2 - 2 * win_chance(20)))


@pytest.mark.parametrize(("lost", "level", "won"), [(9, 30, 14), (0, 40, 3), (2, 50, 0), (0, 0, 5)])
def test_each_hypothesis_is_given_its_likeliest_distribution(lost, level, won):
    def best_by_search(mean):
        p_won = np.linspace(2 * mean - 1, mean, 400_001).clip(1e-300)
        p_lost = (p_won + 1 - 2 * mean).clip(1e-300)
        p_level = (1 - p_won - p_lost).clip(1e-300)
        return max(lost * np.log(p_lost) + level * np.log(p_level) + won * np.log(p_won))

    searched = best_by_search(win_chance(20)) - best_by_search(0.5)
    assert Sprt().evidence([lost, 0, level, 0, won]) == pytest.approx(searched, abs=1e-5)


@given(counts, elos)
def test_changing_sides_reverses_the_evidence(samples, bounds):
    low, high = bounds
    reverse = Sprt(-high, -low).evidence(samples[::-1])
    assert Sprt(low, high).evidence(samples) == pytest.approx(-reverse, rel=1e-6, abs=1e-6)


@given(counts, elos)
def test_a_won_pair_never_lowers_the_evidence(samples, bounds):
    test = Sprt(*bounds)
    assert test.evidence([*samples[:4], samples[4] + 1]) >= test.evidence(samples) - 1e-6


@pytest.mark.parametrize(
    "options",
    [{"elo0": 20}, {"elo1": math.inf}, {"elo0": math.nan}, {"alpha": 0}, {"beta": 0.5}],
    ids=str,
)
def test_options_that_make_no_test_are_refused(options):
    with pytest.raises(UsageError, match=next(iter(options))):
        Sprt(**options)
