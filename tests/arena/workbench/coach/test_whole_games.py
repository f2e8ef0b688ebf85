from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spades_arena.workbench.coach import Coach, Mistake
from spades_engine import Card, Deal, Hand, Rules, Seat, Side
from spades_protocol import View, sample_holdings
from tests.arena.bots.house.games import house_bot, move, play_game, play_pairs
from tests.positions import any_rules, deal, play_out, position
from tests.sizes import examples, quick_and_full


@pytest.mark.full
def test_finds_every_kind_in_novice_and_far_less_in_textbook():
    coach, counts = Coach(), {"a": Counter(), "b": Counter()}
    for number, (game, side) in enumerate(play_pairs("novice", "textbook", range(20)), 1):
        north_south = "a" if side is Side.NS else "b"
        for finding in coach.review(game.hands, game=number, north_south=north_south):
            counts[finding.team][finding.kind] += 1
    assert all(counts["a"][kind] >= 5 for kind in Mistake)
    assert counts["a"].total() > 20 * counts["b"].total()
    assert coach.figures["a"].contracts_made < coach.figures["b"].contracts_made


@given(rules=any_rules(max_hands=3), seed=st.integers(0, 2**32))
@examples(60)
def test_the_better_choice_is_always_another_legal_one(rules, seed):
    for hand in play_game("novice", "random", seed, rules).hands:
        made, again = {}, hand.rewound()
        for each in hand.history:
            made[again.trick_number, again.turn] = again.view(), each
            again.move(each)
        assert len(made) == 56
        for finding in Coach().review([hand], game=1, north_south="a"):
            view, choice = made[finding.trick, finding.seat]
            assert finding.better in {*map(str, view.legal_cards + view.legal_bids)} - {str(choice)}


@quick_and_full("hands", 10, 150)
def test_a_seats_findings_do_not_change_with_the_cards_it_could_not_see(hands):
    def about(seat, hand):
        findings = Coach().review([hand], game=1, north_south="a")
        return [finding for finding in findings if finding.seat is seat]

    rng, kinds = Random(0), set()
    for _ in range(hands):
        hand, cards = Hand(Rules(), Deal.shuffled(rng), Seat.WEST), rng.randrange(24, 46)
        while len(hand.played) < cards:
            move(hand, house_bot("novice"))
        for seat in Seat:
            view = View.of(hand.view(seat))
            (guess,) = sample_holdings(view, 1, fit_bids=False)
            findings = about(seat, hand)
            assert about(seat, Hand.from_view(view, guess)) == findings
            kinds.update(finding.kind for finding in findings)
    assert kinds == set(Mistake) if hands > 10 else kinds


def test_a_revoke_that_stands_is_passed_over():
    cards = deal(north="AC", east="2C", south="3C AS", west="4C")
    hand = position(cards, (1, 1, 1, 1), "AC 2C", Rules(revoke="no-score"))
    hand.play(Card("AS"))
    findings = Coach().review([play_out(hand)], game=1, north_south="a")
    assert not [finding for finding in findings if finding.trick == 1]


def test_figures_count_finished_hands_for_the_team_in_each_seat():
    """West holds every spade, and so takes every trick."""
    hands = [
        play_out(position(deal(), bids=(0, 0, 2, 2), bags=(0, 9))),
        play_out(position(deal(), bids=(0, 1, 0, 0))),
        position(deal(), played="2C 2D"),
    ]
    coach = Coach()
    coach.review(hands, game=1, north_south="b")
    assert coach.figures["a"].as_dict() == {
        "hands": 2,
        "contracts": 2,
        "contracts_made": 1,
        "tricks_off": 23,
        "bid_error": 11.5,
        "bags": 24,
        "bags_a_hand": 12,
        "bag_penalties": 3,
        "nils_bid": 2,
        "nils_made": 1,
        "opponents_contracts": 1,
        "opponents_set": 1,
    }
    b = coach.figures["b"]
    assert (b.contracts, b.contracts_made, b.nils_made, b.opponents_set) == (1, 0, 3, 1)


def test_there_are_no_rates_before_the_first_hand():
    figures = Coach().figures["a"]
    assert (figures.bid_error, figures.bags_a_hand) == (None, None)
