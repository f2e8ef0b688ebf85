import numpy as np

from spades_arena.stats.ratings.guests import par_of, rate_guest
from spades_arena.stats.tallies import win_chance


def test_a_guests_interval_holds_its_strength_among_bots_of_any_rating():
    rng, held = np.random.default_rng(1), []
    for truth in rng.normal(1500, 300, 400):
        tables = rng.normal(1500, 200, (40, 3))
        chances = [
            win_chance((truth + partner - east - west) / 2) for partner, east, west in tables
        ]
        games = zip((par_of(*each) for each in tables), rng.random(40) < chances, strict=True)
        elo, margin = rate_guest(list(games))
        assert margin < 450
        held.append(abs(elo - truth) <= margin)
    assert 0.92 < np.mean(held) < 0.98
