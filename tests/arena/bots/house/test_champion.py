"""South is the champion. Bids are in the order N, E, S, W."""

import pytest

from spades_engine import Rules
from tests.arena.bots.house.games import house_bot
from tests.arena.bots.house.scenes import answer, scene

LOW = "5S 3S 2S 6H 4H 2H 7D 4D 3D 8C 5C 3C 2C"
MIDDLING = "AS 6S 3S KH 8H 4H AD 7D 3D KC 9C 6C 2C"


def champion(*arguments, **options):
    return answer(house_bot("champion"), scene(*arguments, **options))


def test_it_bids_nil_with_low_cards_if_the_rules_allow_but_not_with_the_ace_of_spades():
    auction = (4, 3, None, 3), "W:"
    assert champion(LOW, *auction) == 0
    assert champion(LOW, *auction, Rules(nil=False)) == 1
    assert champion(LOW.replace("5S", "AS"), *auction) in (1, 2)


def test_it_ducks_on_its_nil():
    assert champion(LOW, (4, 3, 0, 4), "W: 4C 6C 7C") != "8C"


def test_it_covers_its_partners_nil():
    assert champion(MIDDLING, (0, 4, 4, 3), "W: 3C 8C 4C") in ("9C", "KC")


def test_it_stays_under_an_opponents_nil():
    assert champion(MIDDLING, (3, 0, 4, 3), "W: 3C 4C 8C") in ("6C", "2C")


@pytest.mark.slow
def test_it_bids_for_the_game_and_not_for_the_hand():
    """In the last hand allowed, only a bid that can overtake the opponents is any use."""
    auction = (3, 2, None, 2), "W:"
    assert champion(MIDDLING, *auction, totals=(305, 270), number=50) < 5
    assert champion(MIDDLING, *auction, totals=(270, 305), number=50) >= 5


def test_it_takes_no_blind_nil_from_a_level_score():
    assert champion(LOW, (None,) * 4, rules=Rules(blind_nil=True)) is False


@pytest.mark.parametrize("filling", [1, 2])
def test_the_hidden_cards_change_nothing(filling):
    position = MIDDLING, (3, 3, 4, 2), "S:"
    assert champion(*position, filling=filling) == champion(*position)
