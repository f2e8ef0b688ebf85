from contextlib import suppress
from dataclasses import replace
from itertools import permutations
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spades_arena.judge import guess_hands
from spades_arena.judge.guesses import _thinned
from spades_arena.judge.layouts import Layouts
from spades_arena.judge.slots import cards_in
from spades_engine import Card, Deal, Hand, InvalidDealError, Rules, Seat
from tests.arena.bots.house.scenes import scene
from tests.arena.judge.positions import wild_position
from tests.positions import any_rules, rngs
from tests.sizes import examples


@given(rules=any_rules(), rng=rngs, moves=st.integers(0, 55))
@examples(150)
def test_every_guess_would_have_given_the_seat_the_same_view(rules, rng, moves):
    view = wild_position(rules, rng, moves).view()
    guesses = guess_hands(view, 5, seed=1)
    assert [guess.view() for guess in guesses] == [view] * 5


@given(rules=any_rules(), rng=rngs, moves=st.integers(49, 52))
@examples(40)
def test_the_layouts_of_an_ending_are_those_that_the_engine_accepts(rules, rng, moves):
    hand = wild_position(replace(rules, revoke="forfeit"), rng, moves)
    view, accepted = hand.view(), set()
    for order in permutations(view.unseen_cards):
        cards = iter(order)
        holdings = [
            view.cards if seat is view.seat else [next(cards) for _ in hand.cards_of(seat)]
            for seat in Seat
        ]
        with suppress(InvalidDealError):
            accepted.add(Hand.from_view(view, holdings).deal)
    layouts = Layouts(view)
    deals = np.moveaxis(layouts.deals(np.arange(layouts.count)), 2, 0)
    assert layouts.count == len(accepted)
    assert {Deal(cards_in(held, rules) for held in deal) for deal in deals} == accepted


def share_holding(hand, seat, card):
    guesses = guess_hands(hand.view(), 300, seed=0)
    return sum(Card(card) in guess.cards_of(seat) for guess in guesses) / len(guesses)


CARDS = "9S 5S 2S KH 8H 4H QD 7D 3D JC 9C 6C 2C"


def test_a_high_bidder_is_given_the_ace_of_spades_and_a_nil_bidder_is_not():
    hand = scene(CARDS, bids=(0, 6, 2, 3))
    assert share_holding(hand, Seat.EAST, "AS") > 0.55
    assert share_holding(hand, Seat.NORTH, "AS") < 0.05


def test_a_seat_that_let_a_cheap_trick_go_is_seldom_given_the_card_that_would_have_won():
    cards = CARDS.replace("JC ", "").replace("8H ", "")
    hand = scene(cards, bids=(3, 3, 3, 4), played="N: 3H 5H 8H 2H | S: JC 3C 4C 5C | S:")
    assert share_holding(hand, Seat.WEST, "TH") < 0.28
    assert share_holding(hand, Seat.EAST, "QC") < 0.28
    assert share_holding(hand, Seat.EAST, "8C") > 0.2


def test_thinning_keeps_each_guess_its_weight_on_average():
    rng = np.random.default_rng(0)
    weights, kept = rng.random(12) ** 4 + 0.01, np.zeros(12)
    for _ in range(2000):
        some, new = _thinned(weights, 5, rng)
        assert len(set(some.tolist())) == 5
        kept[some] += new / 2000
    assert kept == pytest.approx(weights, abs=0.02)


def test_a_revoke_that_has_come_to_light_is_known():
    hand = wild_position(Rules(revoke="no-score"), Random(1), 55)
    last = hand.copy()
    last.play(last.legal_cards[0])
    revoked = {side for side, score in enumerate(last.scores()) if score.revoked}
    assert revoked
    assert {seat.side for seat in Layouts(hand.view()).revoked} == revoked
