from random import Random

import pytest

from spades_arena.bots.house.catalogue import HOUSE_BOTS
from spades_arena.bots.house.reasons import reason
from spades_engine import Deal, Hand, Rules, Seat
from spades_protocol import View
from tests.arena.bots.house.games import house_bot, move
from tests.sizes import slow


def decisions_of(name):
    """Each move of a hand of self-play, with the reason for it."""
    hand, bot = Hand(Rules(blind_nil=True), Deal.shuffled(Random(2)), Seat.WEST), house_bot(name)
    while not hand.is_over:
        if len(hand.legal_cards) != 1:
            made = bot.decide(View.of(hand.view(), seed=7))
            yield made, reason(name, View.of(hand.view(), seed=7), made)
        move(hand, house_bot("textbook"))


@pytest.mark.parametrize(
    "name", [slow(n) if n in ("search", "champion") else n for n in HOUSE_BOTS]
)
def test_every_decision_has_a_reason_whose_gist_fits_a_line(name):
    reasons = {text for _, text in decisions_of(name)}
    assert len(reasons) >= 3
    assert all(0 < len(text.splitlines()[0]) <= 80 for text in reasons)


@pytest.mark.slow
def test_the_figures_given_for_search_are_those_that_it_chose_by():
    ranked = [(str(made), text) for made, text in decisions_of("search") if "%" in text]
    assert len(ranked) > 15
    assert all(text.splitlines()[1].split()[0] == made for made, text in ranked)
