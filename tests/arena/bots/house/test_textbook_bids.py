import pytest

from spades_arena.bots.house.players.textbook import Textbook
from spades_arena.bots.house.players.textbook.bids import count_tricks, shape_of
from spades_engine import Rules, parse_cards
from tests.arena.bots.house.scenes import answer, scene

NIL_HAND = "2C 5C 9C QC  3D 6D JD  2H 7H 9H  2S 4S 7S"


def count(cards, rules=None):
    return count_tricks(shape_of(sorted(parse_cards(cards)), rules or Rules()))


def bid(cards, partner=None, rules=None):
    if partner is None:
        return answer(Textbook(), scene(cards, (None,) * 4, rules=rules))
    return answer(Textbook(), scene(cards, (partner, 1, None, None), "N:", rules))


@pytest.mark.parametrize(
    ("cards", "tricks"),
    [
        pytest.param("2C 3C 4C AC  2D 3D 4D  2H 3H 4H 5H  2S 3S", 1, id="a side ace"),
        pytest.param("2C 3C 4C KC  2D 3D 4D  2H 3H 4H 5H  2S 3S", 0.75, id="a guarded king"),
        pytest.param("KC  2D 3D 4D 5D 6D  2H 3H 4H 5H 6H  2S 3S", 0, id="a bare king"),
        pytest.param("2C 3C 4C 5C  2D 3D 4D  2H 3H 4H 5H  KS AS", 2, id="the top spades"),
        pytest.param("2C 3C 4C 5C  2D 3D 4D  2H 3H 4H  2S 3S QS", 1, id="a guarded spade queen"),
        pytest.param("2C 3C 4C 5C  2D 3D 4D  2H 3H 4H 5H  2S QS", 0, id="one guard is too few"),
        pytest.param("2C 3C 4C  2D 3D  2H 3H  2S 3S 4S 5S 6S 7S", 2, id="spades past the fourth"),
        pytest.param("2C  2D 3D 4D 5D  2H 3H 4H 5H 6H  2S 3S 4S", 1, id="a singleton"),
        pytest.param("2D 3D 4D 5D 6D  2H 3H 4H 5H 6H  2S 3S 4S", 1, id="a void"),
        pytest.param("2D 3D 4D 5D 6D  2H 3H 4H 5H 6H 7H  2S 3S", 0, id="too few spades to ruff"),
        pytest.param("2C 3C 4C JC QC  2D 3D JD QD  2H 3H  2S 3S", 0, id="long queens and jacks"),
        pytest.param("2C QC AC  2D 3D 4D 5D  2H 3H 4H 5H  2S 3S", 1.5, id="a short, backed queen"),
    ],
)
def test_the_count(cards, tricks):
    assert count(cards) == tricks


def test_the_trump_two_of_diamonds_counts_as_a_top_spade():
    cards = "2C 3C 4C 5C  2D 3D 4D 5D  2H 3H 4H 5H  2S"
    assert (count(cards), count(cards, Rules(diamond_two_trump=True))) == (0, 1)
    assert (bid(cards), bid(cards, rules=Rules(diamond_two_trump=True))) == (0, 1)


TWO_AND_A_HALF = "2C 3C 4C AC  2D 3D KD  2H 3H 4H KH  2S 3S"
TWO_AND_THREE_QUARTERS = "2C 3C 4C AC  2D 3D AD  2H 3H 4H KH  2S 3S"


def test_rounds_to_the_nearest_and_down_when_in_doubt():
    assert (bid(TWO_AND_THREE_QUARTERS), bid(TWO_AND_A_HALF)) == (3, 2)


def test_weighs_the_partners_bid():
    assert [bid(TWO_AND_THREE_QUARTERS, partner) for partner in (3, 6, 12, 13)] == [3, 2, 1, 1]
    assert bid(TWO_AND_A_HALF, partner=0) == 3


def test_bids_nil_with_low_cards_everywhere():
    assert bid(NIL_HAND) == 0


@pytest.mark.parametrize(
    "cards",
    [
        pytest.param("2C 5C 9C AC  3D 6D JD  2H 7H 9H  2S 4S 7S", id="an ace"),
        pytest.param("2C 5C 9C QC  3D 6D 7D JD  KH  8D 9D 2S 4S", id="a bare king"),
        pytest.param("2C 5C 9C  3D 6D JD  2H 7H 9H  2S 3S 4S 5S", id="four spades"),
        pytest.param("2C 5C 9C QC  3D 6D JD  2H 7H 9H 3H  2S QS", id="a high spade"),
        pytest.param("2C 5C 9C QC  3D 6D JD  TH JH QH  2S 4S 7S", id="nothing to duck with"),
    ],
)
def test_no_nil_with(cards):
    assert bid(cards) == 1


def test_no_nil_beside_a_partners_or_against_the_rules():
    assert (bid(NIL_HAND, partner=0), bid(NIL_HAND, rules=Rules(nil=False))) == (1, 1)


@pytest.mark.parametrize(("totals", "blind"), [((0, 0), False), ((100, 460), True)])
def test_blind_nil_is_for_a_lost_game(totals, blind):
    hand = scene(NIL_HAND, (None,) * 4, rules=Rules(blind_nil=True), totals=totals)
    assert answer(Textbook(), hand) is blind
