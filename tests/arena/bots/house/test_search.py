from dataclasses import replace
from hashlib import sha256

import pytest

from spades_arena.bots.house.players.search import Search
from spades_arena.bots.house.players.search.plays import distinct_cards
from spades_engine import Rules, format_cards
from spades_protocol import View
from tests.arena.bots.house.games import play_game
from tests.arena.bots.house.scenes import answer, scene
from tests.arena.bots.house.test_transcripts import RULES, transcript

BALANCED = "3C 9C KC  4D 8D AD  2H 7H JH QH  3S 6S 9S"
NO_BIDS = (None,) * 4


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "stored"),
    [
        ("standard", "018edb857963b22a"),
        ("classic", "2543b6bc830a60c6"),
        ("variations", "06230e68b19413c0"),
    ],
)
def test_version_1_plays_as_it_always_has(name, stored):
    game = play_game("search", "textbook", 20, replace(RULES[name], max_hands=3))
    assert sha256(transcript(game).encode()).hexdigest()[:16] == stored


def test_touching_cards_are_tried_once_unless_the_table_separates_them():
    cards = "3C 4C 6C 7C  4D 8D AD  2H 7H JH  3S 6S 9S"
    view = View.of(scene(cards, played="E: 5C").view())
    assert format_cards(sorted(distinct_cards(view))) == "3C 6C"


def test_bids_what_a_hand_is_worth():
    assert answer(Search(), scene("2C AC  3D AD  AH  7S 8S 9S TS JS QS KS AS", NO_BIDS)) in (10, 11)


def test_finds_a_nil_that_the_book_forbids():
    cards = "2C 3C 4C 5C 6C KC  2D 3D 5D  2H 4H 5H  2S"
    assert answer(Search(), scene(cards, NO_BIDS)) == 0


def test_covers_a_partners_nil():
    assert answer(Search(), scene(BALANCED, (0, 3, 3, 3), "W: 4C 8C 2C")) in ("9C", "KC")


def test_leaves_a_nil_bidder_on_top():
    assert answer(Search(), scene(BALANCED, (3, 0, 3, 3), "W: 4C 2C 8C")) == "3C"


def test_bids_blind_nil_only_when_nothing_else_can_win():
    rules = Rules(blind_nil=True, max_hands=1)
    assert answer(Search(), scene(BALANCED, NO_BIDS, rules=rules)) is False
    assert answer(Search(), scene(BALANCED, NO_BIDS, rules=rules, totals=(0, 170))) is True
