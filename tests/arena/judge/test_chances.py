from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given

from spades_arena.judge import chance_after, chance_of_winning, chances_of_winning
from spades_engine import Deal, Game, Rules, Seat, Side
from tests.positions import any_rules, play_out, rngs
from tests.sizes import examples

STANDARD = Rules()


def chance(totals, bags=(0, 0), rules=STANDARD, **more):
    return chance_of_winning(rules, totals, bags, Seat.NORTH, **more)


def test_a_new_game_is_about_even():
    assert chance((0, 0)) == pytest.approx(0.5, abs=0.03)


def test_points_help_and_bags_hurt():
    assert chance((100, 200)) < chance((200, 200)) < chance((300, 200))
    assert chance((200, 200), (9, 0)) < chance((200, 200), (5, 0)) < chance((200, 200))


def test_a_lead_is_worth_more_as_the_end_nears():
    far, near = chance((100, 0)), chance((460, 360))
    assert chance((100, 0), rules=Rules(target=1_000_000)) < far < near
    assert chance((100, 0), rules=Rules(target=150)) > far + 0.1
    assert chance((100, 0), hand_number=50) > far + 0.1


def test_a_losing_score_is_a_danger():
    assert chance((-180, 0)) < chance((-180, 0), rules=Rules(losing_score=None))


def test_a_lead_is_safer_without_nil():
    assert chance((440, 340), rules=Rules(nil=False)) > chance((440, 340))


def test_the_sides_chances_add_up_and_mirror_each_other():
    ours = chance((310, 240), (3, 8))
    assert chance((310, 240), (3, 8), side=Side.EW) == pytest.approx(1 - ours)
    assert chance_of_winning(STANDARD, (240, 310), (8, 3), Seat.EAST) == pytest.approx(1 - ours)


@given(rules=any_rules(), rng=rngs)
@examples(60)
def test_it_is_certain_exactly_when_the_engine_ends_the_game(rules, rng):
    game = Game(rules, rng.choice(list(Seat)))
    while game.result is None:
        after = chance_after(play_out(game.start_hand(Deal.shuffled(rng)), rng))
        if game.result is None:
            assert 0 < after < 1
    assert after == {Side.NS: 1, Side.EW: 0, None: 0.5}[game.result.winner]


def test_equal_totals_beyond_the_target_play_on_until_the_last_hand():
    assert 0.5 < chance((510, 510), (0, 9)) < 1
    assert chance((510, 510), (0, 9), replace(STANDARD, max_hands=9), hand_number=10) == 0.5


def test_many_scores_get_the_answers_of_one_at_a_time():
    rng = np.random.default_rng(0)
    totals, bags = rng.integers(-250, 550, (3, 5, 2)), rng.integers(10, size=(3, 5, 2))
    dealers = rng.integers(4, size=5)
    chances = chances_of_winning(STANDARD, totals, bags, dealers, hand_number=4)
    assert chances.shape == (3, 5)
    for at in np.ndindex(3, 5):
        one = chance_of_winning(STANDARD, totals[at], bags[at], Seat(dealers[at[1]]), hand_number=4)
        assert chances[at] == pytest.approx(one, abs=1e-5)
    assert chances_of_winning(STANDARD, np.zeros((0, 2)), (0, 0), Seat.NORTH).shape == (0,)


@pytest.mark.parametrize(
    ("totals", "bags", "cause"), [((0, 0, 0), (0, 0), "two numbers"), ((0, 0), (10, 0), "0 to 9")]
)
def test_an_impossible_score_is_refused(totals, bags, cause):
    with pytest.raises(ValueError, match=cause):
        chance(totals, bags)
