from dataclasses import replace

import numpy as np
import pytest

from benchmarks.coverage import League
from spades_arena.stats.pairings.ladder import (
    MATCH_SECONDS,
    MOST_PAIRS,
    Contender,
    choose_newcomer,
    choose_opponent,
    choose_pairs,
    choose_subject,
    seconds_a_pair,
)
from spades_arena.stats.ratings.placings import MOST_GAMES

USUAL = Contender(0, 0, False, False, 1500, 50, 100, 0, False, False, 0.1)
ANCHOR = replace(
    USUAL, is_house=True, is_anchor=True, margin=0, settled=True, seconds_per_game=None
)


def bot(number, **changes):
    return replace(USUAL, **{"id": number, "owner": number} | changes)


def newcomer(number, **changes):
    return bot(number, **{"games": 0, "margin": 1176, "provisional": True} | changes)


def test_a_new_version_goes_first_whatever_its_owner_has_used():
    assert choose_newcomer([bot(1), newcomer(2)], {2: 5000}) == newcomer(2)


def test_an_owner_cannot_keep_the_ladder_to_itself_with_slow_unranked_bots():
    slow = newcomer(2, games=10, margin=300)
    assert [choose_newcomer([slow], {2: had}) for had in (100, 500)] == [slow, None]


def test_of_the_newcomers_a_quick_one_goes_first():
    assert choose_newcomer([newcomer(1), newcomer(2, seconds_per_game=0.01)], {}).id == 2


def test_a_newcomer_gets_no_more_matches_than_its_rank_may_need():
    assert choose_newcomer([newcomer(1, pending_games=2)], {}) is None
    half_way = [newcomer(1, games=30, margin=130, pending_games=each) for each in (10, 60)]
    assert [each.wants_a_match for each in half_way] == [True, False]


def test_a_first_match_is_long_unless_the_bots_speed_is_unknown():
    assert choose_pairs(newcomer(1, seconds_per_game=None), ANCHOR) == 1
    assert choose_pairs(newcomer(1, seconds_per_game=0.01), ANCHOR) > 30


def test_many_bots_win_their_owner_no_larger_share():
    bots, used = [*(bot(n, owner=1) for n in range(1, 20)), bot(20, owner=2)], {1: 0, 2: 0}
    for _ in range(10):
        used[choose_subject(bots, used).owner] += 10
    assert used == {1: 50, 2: 50}


def test_the_houses_slow_bots_leave_an_author_most_of_the_time():
    champion, used = bot(1, owner=0, is_house=True), {0: 0, 2: 0}
    for _ in range(22):
        used[choose_subject([champion, bot(2)], used).owner] += 10
    assert used == {0: 20, 2: 200}
    assert choose_subject([champion], used) == champion


def test_a_house_bot_is_never_hurried():
    assert choose_newcomer([newcomer(1, owner=0, is_house=True)], {}) is None


def test_a_settled_ladder_has_no_subject():
    assert choose_subject([ANCHOR, bot(1, settled=True)], {}) is None


def test_the_opponent_is_a_near_neighbour():
    subject, near = bot(1, elo=2100), bot(3, elo=2080)
    assert choose_opponent(subject, [ANCHOR, bot(2, elo=1800), near, bot(4, elo=2500)], {}) == near


def test_a_fifth_of_the_games_are_against_the_anchor_while_it_is_in_reach():
    subject, twin = bot(1, elo=1800), bot(2, elo=1800)
    assert choose_opponent(subject, [ANCHOR, twin], {0: 2, 2: 10}) == ANCHOR
    assert choose_opponent(subject, [ANCHOR, twin], {0: 4, 2: 10}) == twin


def test_of_two_equal_opponents_the_quicker_is_chosen():
    assert choose_opponent(bot(1), [bot(2, seconds_per_game=3), bot(3)], {}).id == 3


def test_opponents_vary():
    assert choose_opponent(bot(1), [bot(2), bot(3, elo=1550)], {2: 128}).id == 3


def test_an_owners_bots_do_not_meet_but_the_houses_do():
    assert choose_opponent(bot(1), [bot(1), bot(2, owner=1)], {}) is None
    assert choose_opponent(bot(1, owner=0, is_house=True), [ANCHOR], {}) == ANCHOR


@pytest.mark.parametrize(("seconds", "pairs"), [(0.001, MOST_PAIRS), (0.242, 15), (30, 1)])
def test_a_match_is_sized_by_the_bots_speed(seconds, pairs):
    first, second = bot(1, seconds_per_game=seconds), bot(2, seconds_per_game=seconds)
    assert choose_pairs(first, second) == pairs
    assert pairs == 1 or pairs * seconds_a_pair(first, second) <= MATCH_SECONDS


@pytest.mark.parametrize("reach", [0, 400, 2000])
def test_a_ladder_comes_to_rest_with_every_bot_ranked(reach):
    league = League(np.random.default_rng(1), 12, correlation=-0.5, reach=reach).until_settled()
    assert sorted(each.rank for each in league.placings().values()) == list(range(1, 13))
    assert sum(league.games.values()) / 2 < 12 * MOST_GAMES


@pytest.mark.full
def test_it_settles_a_ladder_in_fewer_games_than_random_pairing():
    chosen = at_random = 0
    for seed in range(5):
        chosen += sum(League(np.random.default_rng(seed), 12, -0.5).until_settled().games.values())
        league = League(np.random.default_rng(seed), 12, -0.5)
        while not all(each.settled for each in league.placings().values()):
            league.at_random(1, 25)
        at_random += sum(league.games.values())
    assert chosen < 0.75 * at_random
