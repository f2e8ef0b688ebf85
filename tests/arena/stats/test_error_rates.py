import math

import numpy as np
import pytest

from benchmarks.error_rates import GAINS, SHAPES, run_on_gains, simulate, simulate_gains, table_row
from spades_arena import Sprt, Verdict
from spades_arena.stats.tallies import win_chance
from tests.checkout import ROOT
from tests.sizes import quick_and_full

RUNS = 400
PAGE = ROOT / "docs/verdicts.md"


def at_most(rate, runs):
    """The stated rate, and three standard errors of the simulation."""
    return rate + 3 * math.sqrt(rate * (1 - rate) / runs)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("test", [Sprt(0, 100), Sprt(-60, 60, alpha=0.01, beta=0.2)], ids=str)
@quick_and_full("runs", 25, RUNS)
def test_neither_error_is_more_common_than_stated(test, shape, runs):
    weak, _ = simulate(test, SHAPES[shape], test.elo0, runs)
    strong, _ = simulate(test, SHAPES[shape], test.elo1, runs)
    assert weak[Verdict.STRONGER] <= at_most(test.alpha, runs)
    assert strong[Verdict.NOT_STRONGER] <= at_most(test.beta, runs)
    assert weak[Verdict.UNDECIDED] == strong[Verdict.UNDECIDED] == 0


def test_it_does_not_buy_its_safety_with_needless_pairs():
    test = Sprt(0, 100, alpha=0.2, beta=0.2)
    weak, _ = simulate(test, SHAPES["Unrelated bots"], 0, RUNS)
    assert weak[Verdict.STRONGER] > test.alpha / 2


def test_identical_bots_are_never_stronger_and_take_57_pairs_to_say_so():
    shares, pairs = simulate(Sprt(), SHAPES["Identical deterministic bots"], 0, 3)
    assert (shares[Verdict.NOT_STRONGER], pairs) == (1, 57)


@pytest.mark.full
@pytest.mark.parametrize("shape", SHAPES)
def test_the_published_table_is_what_the_simulation_gives(shape):
    assert table_row(shape) in PAGE.read_text()


@pytest.mark.parametrize("name", GAINS)
@quick_and_full("runs", 25, RUNS)
def test_neither_error_is_more_common_than_stated_by_hands(name, runs):
    test = Sprt(0, 50)
    weak, _ = simulate_gains(test, name, test.elo0, runs)
    strong, _ = simulate_gains(test, name, test.elo1, runs)
    assert weak[Verdict.STRONGER] <= at_most(test.alpha, runs)
    assert strong[Verdict.NOT_STRONGER] <= at_most(test.beta, runs)
    assert weak[Verdict.UNDECIDED] == strong[Verdict.UNDECIDED] == 0


def test_a_change_that_turns_a_whole_game_now_and_then_is_missed_no_more_than_stated():
    """It is missed only if it shows in none of the pairs that identical bots take."""
    verdict, pairs = run_on_gains(Sprt(), np.zeros(100))
    assert verdict is Verdict.NOT_STRONGER
    assert (2 - 2 * win_chance(Sprt.elo1)) ** pairs < Sprt.beta
