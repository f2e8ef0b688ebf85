"""South makes the last move of each scene. Bids are in the order N, E, S, W."""

import pytest

from spades_arena.workbench.coach import Coach
from spades_engine import Rules
from tests.arena.bots.house.scenes import scene


def found(*arguments, **options):
    findings = Coach().review([scene(*arguments, **options)], game=1, north_south="a")
    return [(str(each.kind), each.trick, each.better) for each in findings if str(each.seat) == "S"]


def bidding(cards, bid, **options):
    return found(cards, (None, None, bid, None), **options)


PICTURES = "2C 3C JC QC  2D 3D JD QD  2H AH  2S 3S 4S"


def test_a_finding_has_its_place_its_reason_and_the_better_choice():
    hand = scene(PICTURES, (None, None, 3, None), number=4)
    (finding,) = Coach().review([hand], game=7, north_south="b")
    assert finding.as_dict() == {
        "kind": "counted-honours",
        "team": "b",
        "game": 7,
        "hand": 4,
        "trick": 0,
        "seat": "S",
        "why": "Bid 3 on a hand that counts to 1, leaning on JC QC JD QD, "
        "which are usually beaten or ruffed.",
        "better": "1",
    }


def test_a_bid_by_the_count_or_wild_for_other_reasons_is_not_blamed_on_honours():
    assert bidding(PICTURES, 1) == bidding(PICTURES, 9) == []
    assert bidding("2C 3C 4C 5C  2D 3D 4D 5D  2H AH  2S 3S 4S", 3) == []


def test_trumps_that_are_sure_to_win_are_counted_before_honours_are_blamed():
    cards = "KS QS JS JH 6H 5H JD 7D QC 8C 5C 4C 2C"
    assert bidding(cards, 2) == []
    assert bidding(cards, 4) == [("counted-honours", 0, "2")]


@pytest.mark.parametrize(
    "cards",
    [
        "2C 3C 4C AC  2D 3D 4D  2H 3H 4H 5H  2S 3S",
        "2C 3C 4C KC  2D 3D 4D  2H 3H 4H 5H  2S 3S",
        "2C 3C 4C  2D 3D 4D  2H 3H 4H  2S 3S 4S 5S",
    ],
)
def test_nil_with_an_ace_a_king_or_four_spades_is_risky(cards):
    assert bidding(cards, 0) == [("risky-nil", 0, "1")]


def test_a_low_nil_is_sound_unless_its_two_of_diamonds_is_a_trump():
    cards = "2C 3C 4C QC  2D 3D 4D  2H 3H 4H 5H  2S 3S"
    assert bidding(cards, 0) == []
    assert bidding(cards, 0, rules=Rules(diamond_two_trump=True)) == [("risky-nil", 0, "1")]


def test_a_blind_nil_is_not_judged_by_cards_that_it_had_not_seen():
    hand = scene(PICTURES, (None,) * 4, rules=Rules(blind_nil=True))
    hand.choose_blind_nil(True)
    assert Coach().review([hand], game=1, north_south="a") == []


REST = "4D 8D AD  2H 7H 8H 9H  3S 6S 9S"
NO_CLUBS = "3D 4D 8D 9D AD  2H 7H 8H 9H TH  6S 9S"
MODEST = (3, 3, 1, 3)


def test_overtaking_in_the_last_seat():
    assert found("3C 9C " + REST, MODEST, "W: 4C QC 8C KC") == [("overtook-partner", 1, "3C")]


def test_ruffing_the_partners_ace():
    assert found(NO_CLUBS, MODEST, "N: AC 8C 3S") == [("overtook-partner", 1, "2H")]


def test_third_hand_high_is_no_overtake_unless_the_cards_are_equals():
    assert found("3C 9C " + REST, MODEST, "N: 7C 4C KC") == []
    assert found("3C 9C " + REST, MODEST, "N: QC 4C KC") == [("overtook-partner", 1, "3C")]


def test_an_overtake_that_covers_a_nil_is_not_flagged():
    assert found("3C 9C " + REST, (0, 3, 1, 3), "W: 4C QC 8C KC") == []


def test_an_overtake_with_nothing_lower_is_not_flagged():
    assert found("AC 5D " + REST, MODEST, "W: 4C QC 8C KC") == []
    assert found("6D 5D " + REST, MODEST, "W: 4C QC 8C KC") == []


MADE = "N: AC 2C 4C 5C | N: AH 3H 4H 5H | N: 6C TC KC 7C"
TEN = "3C 9C  4D 8D AD  2H 7H  3S 6S 9S"


def test_a_trick_won_with_nothing_at_stake_is_a_needless_bag():
    assert found(TEN, (1, 6, 1, 6), MADE) == [("needless-bag", 3, "9C")]


def test_cashing_an_ace_with_nothing_at_stake_is_a_needless_bag():
    played = "S: AC 2C 4C 5C | S: AH 3H 4H 5H | S: AD 2D 3D 5D"
    cards = "3C 9C TC  4D 8D  2H 7H  3S 6S 9S"
    assert found(cards, (1, 6, 1, 6), played) == [("needless-bag", 3, "2H")]


@pytest.mark.parametrize(
    "bids",
    [
        pytest.param((1, 5, 1, 6), id="to set the opponents"),
        pytest.param((2, 6, 1, 6), id="for the contract"),
        pytest.param((1, 12, 1, 0), id="while a nil stands"),
    ],
)
def test_no_needless_bag_in_a_trick_taken(bids):
    assert found(TEN, bids, MADE) == []


def test_no_needless_bag_when_covering_a_nil():
    played = "S: AC 2C 4C 5C | S: 4H 5H 3H AH | E: TC KC 7C 6C"
    assert found(TEN, (0, 7, 1, 6), played) == []


def test_no_bag_when_the_trick_is_lost_after_all():
    assert found(TEN, (1, 6, 1, 6), MADE.replace("KC 7C", "KC 2S")) == []


LONG_SPADES = "4D 8D  2H 7H 8H  3S 6S 9S QS KS AS"
STRONG = (3, 1, 5, 1)


def test_cashing_a_winner_before_drawing_trumps():
    played = "E: AC 2S 2C 3C | S: AD 4S 3D 5D"
    assert found(LONG_SPADES, STRONG, played) == [("undrawn-trumps", 2, "AS")]


def test_passing_up_the_ruff_that_breaks_spades():
    played = "E: AC 2D 2C 3C | E: 6H AH 4S 3H"
    assert found(LONG_SPADES, STRONG, played) == [("undrawn-trumps", 1, "3S")]


def test_undrawn_trumps_need_a_ruff_and_a_long_strong_holding():
    assert found(LONG_SPADES, STRONG, "E: AC 2S 2C 3C | S: AD 6D 3D 5D") == []
    short = "4D 8D 9D TD  2H 7H 8H 9H TH  KS AS"
    assert found(short, (3, 1, 3, 1), "E: AC 2S 2C 3C | S: AD 4S 3D 5D") == []
