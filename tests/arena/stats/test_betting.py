import numpy as np
import pytest

from spades_arena.stats.betting import PROOF, SUSPICION, added, wealth_after, winnings_on


def on(gains):
    return winnings_on((gain, 1) for gain in gains)


def peaks(gains, chances, versions=1000, count=1000):
    """The highest wealth of each version, when it is looked at after every gain."""
    logs, rng = np.array([on([gain]) for gain in gains]), np.random.default_rng(1)
    drawn = rng.choice(logs, (versions, count), p=chances)
    return np.exp(drawn.cumsum(axis=1)).mean(axis=2).max(axis=1)


@pytest.mark.parametrize(
    ("gains", "chances"),
    [((-20, 20), (0.5, 0.5)), ((-2, 18), (0.9, 0.1)), ((-18, 2), (0.1, 0.9)), ((-90, 90), None)],
)
def test_gains_that_average_nothing_seldom_look_suspect(gains, chances):
    assert (peaks(gains, chances) >= SUSPICION).mean() <= 1 / SUSPICION


def test_a_small_steady_gain_is_proved():
    assert (peaks((-10, 14), None, 300, 3000) >= PROOF).mean() > 0.95


def test_the_winnings_of_matches_add_up_and_never_overflow():
    first, second = on([5, -3]), on([12])
    assert added(added([], first), second) == pytest.approx(on([5, -3, 12]))
    assert wealth_after([]) == wealth_after(on([])) == 1
    assert wealth_after(on([20] * 10_000)) > PROOF
