import math
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spades_arena.stats.ratings.fit import fit
from spades_arena.stats.tallies import PRIOR_ELO, Z_95, Tally, win_chance


def row(first, second, lost_both=0, split=0, won_both=0):
    wins, losses = 2 * won_both + split, 2 * lost_both + split
    return first, second, wins, 0, losses, lost_both, 0, split, 0, won_both


def test_three_wins_in_four_are_191_points():
    fitted = fit([1, 2], [row(2, 1, split=5000, won_both=5000)], anchor=1)
    assert fitted.elo == pytest.approx([1500, 1500 + 400 * math.log10(3)], abs=0.1)
    assert win_chance(fitted.elo[1] - 1500) == pytest.approx(0.75, abs=1e-3)


def test_the_anchor_never_moves_and_has_no_interval():
    fitted = fit([1, 2], [row(1, 2, lost_both=500)], anchor=1)
    assert (fitted.elo[0], fitted.margins[0]) == (1500, 0)


def test_a_bot_with_no_games_has_the_prior():
    fitted = fit([1, 2], [], anchor=1)
    assert (fitted.elo[1], fitted.margins[1]) == (1500, pytest.approx(Z_95 * PRIOR_ELO))


def test_a_draw_is_half_a_win():
    drawn = fit([1, 2], [(2, 1, 10, 10, 0, 0, 0, 0, 10, 0)], anchor=1)
    assert drawn.elo == pytest.approx(fit([1, 2], [row(2, 1, split=5, won_both=5)], 1).elo)


def test_strength_carries_through_a_common_opponent():
    rows = [row(2, 1, split=5000, won_both=5000), row(3, 2, split=5000, won_both=5000)]
    fitted = fit([1, 2, 3], rows, anchor=1)
    assert fitted.elo[2] == pytest.approx(1500 + 800 * math.log10(3), abs=0.2)
    assert fitted.margins[2] == pytest.approx(fitted.margins[1] * 2**0.5, rel=0.01)


def test_pairs_that_split_say_more_than_pairs_that_go_one_way():
    luck_cancels = fit([1, 2], [row(1, 2, 5, 90, 5)], anchor=1)
    luck_doubles = fit([1, 2], [row(1, 2, 50, 0, 50)], anchor=1)
    assert luck_cancels.elo == pytest.approx(luck_doubles.elo)
    assert luck_cancels.margins[1] < luck_doubles.margins[1] / 2


def test_no_interval_has_zero_width():
    assert fit([1, 2], [row(1, 2, split=10)], anchor=1).margins[1] > 50


@pytest.mark.parametrize("pairs", [1, 10, 100, 100_000])
def test_a_clean_sweep_is_uncertain_but_never_more_than_no_games(pairs):
    fitted = fit([1, 2], [row(2, 1, won_both=pairs)], anchor=1)
    assert fitted.elo[1] > 1500
    assert 250 < fitted.margins[1] < Z_95 * PRIOR_ELO


def test_pairs_hit_by_one_fault_are_one_sample():
    pairs = [(0, [7]), (0, [7, 8]), (2, [8]), (4, []), (2, [9])]
    assert Tally.of_pairs(pairs, wins=4, draws=0, losses=6).samples == (0, 1, 1, 0, 1)


def test_one_crash_is_less_evidence_than_as_many_losses():
    crash = Tally.of_pairs([(0, [1])] * 30 + [(4, [])] * 10, wins=20, draws=0, losses=60)
    crashed = fit([1, 2], [(2, 1, 20, 0, 60, *crash.samples)], anchor=1)
    beaten = fit([1, 2], [row(2, 1, lost_both=30, won_both=10)], anchor=1)
    assert crashed.elo == pytest.approx(beaten.elo)
    assert crashed.margins[1] > 2 * beaten.margins[1]


counts = st.sampled_from([0, 1, 3, 50, 100_000])
meetings = st.dictionaries(
    st.sets(st.integers(0, 7), min_size=2, max_size=2).map(sorted).map(tuple),
    st.tuples(counts, counts, counts),
)


@given(meetings)
def test_any_results_give_the_most_likely_ratings_in_any_order(results):
    rows = [row(*bots, *outcomes) for bots, outcomes in results.items()]
    fitted = fit(range(8), rows, anchor=0)
    assert np.all(fitted.margins[1:] > 0)
    assert np.all(np.isfinite(fitted.margins))
    for bot in range(1, 8):
        surplus = sum(
            (wins - (wins + losses) * win_chance(fitted.elo[first] - fitted.elo[second]))
            * ((bot == first) - (bot == second))
            for first, second, wins, _, losses, *_ in rows
        )
        pull_of_the_prior = (fitted.elo[bot] - 1500) * 400 / math.log(10) / PRIOR_ELO**2
        assert surplus == pytest.approx(pull_of_the_prior, abs=1e-3)

    Random(1).shuffle(rows)
    again = fit(reversed(range(8)), rows, anchor=0)
    assert np.array_equal(again.elo, fitted.elo)
    assert np.array_equal(again.covariance, fitted.covariance)
