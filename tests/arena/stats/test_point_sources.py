from random import Random

import pytest
from hypothesis import given

from spades_arena.stats.point_sources import Sources, gaps_by_source, leads_by_source
from spades_engine import Deal, Game, Seat, Side
from tests.positions import any_rules, deal, play_out, position, rngs


def test_each_part_of_a_score_goes_to_its_source():
    """West holds every spade, and so takes every trick."""
    hand = play_out(position(deal(), bids=(0, 1, 2, 1), bags=(0, 5)))
    unfinished = position(deal())
    assert leads_by_source([hand, unfinished], Side.NS) == Sources(-20, -20, 100, 89, hands=1)


@given(rules=any_rules(max_hands=3), rng=rngs)
def test_the_sources_add_up_to_the_margin(rules, rng):
    game = Game(rules, Seat.NORTH)
    while game.result is None:
        play_out(game.start_hand(Deal.shuffled(rng)), rng)
    ours = leads_by_source(game.hands, Side.EW)
    assert sum(ours[:-1]) == game.totals[Side.EW] - game.totals[Side.NS]
    assert ours.reversed() == leads_by_source(game.hands, Side.NS)


def test_one_pair_has_no_interval_and_no_hands_have_no_gap():
    assert gaps_by_source([[Sources(30, hands=2), Sources(10, hands=2)]])["total"] == (
        10,
        None,
        None,
    )
    assert gaps_by_source([[Sources()]]) == gaps_by_source([]) == {}


@pytest.mark.parametrize("pairs", [2, 3, 10])
def test_the_interval_holds_the_true_gap_nineteen_times_in_twenty(pairs):
    rng, held = Random(pairs), 0
    for _ in range(1000):
        sample = [[Sources(nils=round(rng.gauss(80, 200)), hands=16)] for _ in range(pairs)]
        gap = gaps_by_source(sample)["nils"]
        held += gap.low <= 5 <= gap.high
    assert 930 <= held <= 970
