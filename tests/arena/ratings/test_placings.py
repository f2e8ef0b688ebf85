import numpy as np

from spades_arena.ratings.fit import Fit
from spades_arena.ratings.placings import MOST_GAMES, place
from spades_arena.ratings.tallies import PROVISIONAL_GAMES, Z_95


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


def test_a_provisional_bot_has_no_rank_and_takes_none_away():
    placings = placed((1500, 0, 99), (1900, 101, 20))
    assert ranges(placings) == [(1, 1, 1), (None, 1, 1)]
    assert (placings[1].provisional, placings[1].settled) == (True, False)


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
