from itertools import permutations

import numpy as np

from spades_arena.stats.ratings.fit import Fit
from spades_arena.stats.ratings.placings import MOST_GAMES, place
from spades_arena.stats.tallies import PROVISIONAL_GAMES, Z_95


def placed(*bots, shared=0, playing=None):
    """Each bot is its Elo, its margin and its games. `shared` is a margin of common error."""
    elo, margins, games = map(np.array, zip(*bots, strict=True))
    covariance = np.diag((margins / Z_95) ** 2) + (shared / Z_95) ** 2
    ids = tuple(range(len(bots)))
    return place(Fit(ids, elo, covariance), playing or ids, dict(enumerate(games)))


def ranges(placings):
    return [(each.rank, each.best_rank, each.worst_rank) for each in placings.values()]


def test_bots_that_cannot_be_told_apart_share_a_range():
    placings = placed((1500, 0, 99), (1800, 50, 99), (1820, 50, 99), (1200, 50, 99))
    assert ranges(placings) == [(3, 3, 3), (2, 1, 2), (1, 1, 2), (4, 4, 4)]
    assert [each.settled for each in placings.values()] == [True, False, False, True]


def test_an_error_that_two_bots_share_does_not_blur_their_order():
    assert ranges(placed((1800, 10, 99), (1830, 10, 99), shared=80)) == [(2, 2, 2), (1, 1, 1)]


def test_a_provisional_bot_has_no_rank_but_stands_above_one_that_it_is_surely_ahead_of():
    placings = placed((1500, 0, 42), (2000, 220, 42))
    assert ranges(placings) == [(2, 2, 2), (None, 1, 1)]
    assert [each.position for each in placings.values()] == [2, 1]
    assert (placings[1].provisional, placings[1].settled) == (True, False)


def test_a_lucky_start_does_not_top_the_table_but_makes_the_leaders_rank_unsure():
    placings = placed((1500, 0, 99), (1700, 50, 99), (1900, 300, 10), (1800, 600, 2))
    assert [each.position for each in placings.values()] == [3, 1, 2, 4]
    assert ranges(placings)[1] == (1, 1, 3)


def test_a_bot_with_no_games_comes_last_and_unsettles_no_rank():
    placings = placed((1500, 1176, 0), (1500, 0, 9), (900, 500, 9))
    assert ranges(placings) == [(None, None, None), (1, 1, 1), (None, 2, 2)]
    assert placings[0].position == 3


def test_every_bot_stands_above_all_that_it_is_surely_ahead_of():
    rng = np.random.default_rng(1)
    for _ in range(200):
        bots = [(rng.normal(1500, 300), rng.choice([30, 90, 150, 400]), 20) for _ in range(8)]
        placings = placed(*bots)
        for (a, first), (b, second) in permutations(zip(bots, placings.values(), strict=True), 2):
            assert a[0] - b[0] <= np.hypot(a[1], b[1]) or first.position < second.position
        assert all(
            p.rank is None or p.best_rank <= p.rank <= p.worst_rank for p in placings.values()
        )


def test_a_bot_that_loses_everything_is_ranked_in_the_end():
    placing = placed((1500, 0, 99), (300, 500, PROVISIONAL_GAMES))[1]
    assert (placing.rank, placing.settled) == (2, True)


def test_equal_bots_come_to_rest_once_they_are_known_to_be_close():
    assert all(each.settled for each in placed((1700, 25, 900), (1700, 25, 900)).values())


def test_of_two_undecided_bots_only_the_less_known_asks_for_games():
    placings = placed((1700, 20, 900), (1710, 80, 90))
    assert [each.settled for each in placings.values()] == [True, False]


def test_the_anchor_asks_for_no_games_when_its_neighbour_has_had_the_most():
    assert all(each.settled for each in placed((1500, 0, 50), (1510, 60, MOST_GAMES)).values())


def test_a_bot_that_no_longer_plays_holds_no_place():
    assert ranges(placed((1500, 0, 99), (1900, 20, 99), playing={0})) == [(1, 1, 1)]
