"""South is to move in each scene. Bids are in the order N, E, S, W."""

from dataclasses import replace
from random import Random

import pytest

from spades_arena.judge import Appraisal, MoveValue
from spades_arena.workbench.analysis.grading import grade_move, grade_of
from spades_engine import NIL, Bid, Card, Deal, Hand, Rules, Seat
from tests.arena.bots.house.scenes import scene

BIDDING = (None, None, None, None)
LOW = "5S 3S 2S 6H 4H 2H 7D 4D 3D 8C 5C 3C 2C"


def judged(move, *arguments, **options):
    return grade_move(scene(*arguments, **options).view(), move)


def test_a_nil_with_the_ace_of_spades_is_a_blunder_with_the_coachs_name_on_it():
    found = judged(NIL, LOW.replace("5S", "AS"), BIDDING)
    assert (found["move"], found["grade"], found["kind"]) == ("nil", "blunder", "nil")
    assert found["mistake"] == "risky-nil"
    assert "fails 100% of the time" in found["why"]
    assert found["points"] > 60


def test_passing_up_a_safe_nil_is_a_blunder_that_the_coach_has_no_name_for():
    found = judged(Bid(1), LOW, (4, 3, None, 3), "W:")
    assert (found["best"], found["grade"], found["kind"]) == ("nil", "blunder", "nil")
    assert found["mistake"] is None
    assert found["why"].startswith("With nil, South takes no trick")


def test_two_sure_trumps_are_not_blamed_on_the_side_honours():
    found = judged(Bid(2), "KS QS JS JH 6H 5H JD 7D QC 8C 5C 4C 2C", BIDDING)
    assert found["mistake"] is None
    assert found["best"] >= 2


def test_overtaking_on_its_own_nil_throws_the_nil_away():
    found = judged(Card("8C"), LOW, (4, 3, 0, 4), "W: 4C 6C 7C")
    assert (found["grade"], found["kind"]) == ("blunder", "follow")
    assert "South's nil is made" in found["why"]
    assert found["why"].count("instead of 0%") == 1
    assert [each["move"] for each in found["values"]][-1] == "8C"


@pytest.mark.slow
def test_a_blunder_keeps_its_grade_and_its_cost_on_ten_times_the_guesses():
    """Near the end of a game, where a few guesses swing the most."""
    rng, blunders = Random(0), []
    while len(blunders) < 3:
        hand = Hand(Rules(), Deal.shuffled(rng), Seat.EAST, totals=(430, 440))
        view, move = hand.view(), Bid(rng.randint(2, 4))
        if (found := grade_move(view, move))["grade"] == "blunder":
            blunders.append((view, move, found))
    for view, move, found in blunders:
        assert found["guesses"] >= 200
        again, best = Appraisal(view, 1), NIL if found["best"] == "nil" else Bid(found["best"])
        again.try_out([move, best], 10 * found["guesses"])
        value = next(value for value in again.values if value.move == move)
        assert grade_of(value) == "blunder"
        assert value.cost == pytest.approx(found["cost"], abs=3.5 * found["error"])


def test_the_best_move_and_its_equals_cost_nothing():
    view = scene("AS KS QS JS TS 9S 8S 7S 6S 5S 4S 3C 2C", (1, 1, 11, 1), "W: 4C 6C 7C").view()
    for card in view.legal_cards:
        found = grade_move(view, card)
        assert (found["cost"], found["grade"], found["best"]) == (0, None, str(card))


def test_a_needless_blind_nil_is_judged_without_the_cards():
    hand = Hand(Rules(blind_nil=True), Deal.shuffled(Random(0)), Seat.EAST)
    found = grade_move(hand.view(), True)
    assert (found["move"], found["best"], found["grade"]) == ("blind-nil", "look", "blunder")
    assert grade_move(hand.view(), False)["cost"] == 0


def test_a_revoke_that_stands_is_priced():
    cards, rules = "AS KS QS JS AH 8H 4H AD 7D 3D 9D 6D 2C", Rules(revoke="no-score")
    found = judged(Card("3D"), cards, (2, 2, 6, 2), "E: 5C", rules)
    assert (found["best"], found["grade"]) == ("2C", "blunder")
    assert "revoke" in found["why"]


@pytest.mark.parametrize(
    ("cost", "error", "grade"),
    [
        (0.004, 0, None),
        (0.006, 0.002, "inaccuracy"),
        (0.02, 0.009, "mistake"),
        (0.02, 0.011, None),
        (0.05, 0.006, "mistake"),
        (0.05, 0.004, "blunder"),
        (0.2, 0.05, "blunder"),
    ],
)
def test_a_grade_needs_a_cost_that_is_clear_of_its_error(cost, error, grade):
    value = MoveValue(NIL, 0, 0, 0, None, 0, None)
    assert grade_of(replace(value, cost=cost, error=error)) == grade


def test_many_points_are_a_mistake_even_where_the_chance_hardly_moves():
    lopsided = MoveValue(NIL, 0.002, 0.0005, 90, None, 0, None)
    assert grade_of(lopsided) == "mistake"
    assert grade_of(replace(lopsided, error=0.002)) is None
