from collections import Counter
from dataclasses import replace
from itertools import permutations
from random import Random
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spades_engine import Card, Deal, Hand, Phase, Rank, Rules, Seat, SpadesError, Suit
from spades_protocol import View, sample_holdings
from tests.positions import E, N, S, W, any_rules, deal, position, random_move, rngs

MIXED = deal(
    north="2C 3C AC  3D 4D 5D  2H 3H 4H  2S 3S 4S AS",
    east="4C 5C 6C 7C 8C 9C  6D 7D 8D  9H KH  5S KS",
    south="TC JC QC KC  2D 9D TD JD QD KD AD  6S 7S",
    west="5H 6H 7H 8H TH JH QH AH  8S 9S TS JS QS",
)


def guesses(hand, seat, count=200, seed=0, **options):
    return sample_holdings(View.of(hand.view(seat), seed=seed), count, **options)


def ever_held(samples, seat):
    return {card for guess in samples for card in guess[seat]}


def suits(cards):
    return {card.suit for card in cards}


@given(rules=any_rules(), rng=rngs, moves=st.integers(0, 60), fit_bids=st.booleans())
def test_the_engine_accepts_every_guess(rules, rng, moves, fit_bids):
    hand = Hand(rules, Deal.shuffled(rng), rng.choice(list(Seat)))
    for _ in range(moves):
        if hand.is_over:
            break
        if rules.revoke == "no-score" and hand.trick_number > 1 and hand.trick.cards:
            hand.play(rng.choice(hand.cards_of(hand.turn)))
        else:
            random_move(hand, rng)
    for seat in Seat:
        view = View.of(hand.view(seat), seed=moves)
        samples = sample_holdings(view, 14, fit_bids=fit_bids)
        assert len(samples) == 14
        for guess in samples:
            assert Hand.from_view(view, guess).played == hand.played


def test_a_seat_gets_no_card_of_a_suit_it_failed_to_follow():
    samples = guesses(position(MIXED, played="AC 4C TC 5H"), N)
    assert suits(ever_held(samples, W)) == set(Suit) - {Suit.CLUBS}
    assert suits(ever_held(samples, E)) == set(Suit)


@pytest.mark.parametrize("trump", [True, False])
def test_a_void_in_diamonds_allows_their_two_only_when_it_is_a_trump(trump):
    hand = position(MIXED, played="3D 6D 9D 5H", rules=Rules(diamond_two_trump=trump))
    assert (Card("2D") in ever_held(guesses(hand, N), W)) is trump


def test_leading_an_unbroken_spade_shows_nothing_but_spades():
    hand = position(deal(), played="2S", dealer=S)
    assert suits(ever_held(guesses(hand, N), W)) == {Suit.SPADES}


def test_the_low_club_opening_shows_that_nothing_lower_is_held():
    hand = position(MIXED, played="2C 4C TC 5H", rules=Rules(low_club_opening=True))
    samples = guesses(hand, N)
    assert min(ever_held(samples, S)) == Card("JC")
    assert min(ever_held(samples, W)) == Card("6H")


def test_a_void_is_forgotten_once_it_proves_to_be_a_revoke():
    rules = Rules(revoke="no-score")
    hand = position(MIXED, played="AC 6D TC 5H  3C 4C JC 6H", rules=rules)
    assert Suit.CLUBS in suits(ever_held(guesses(hand, N), E))


def test_voids_that_fit_no_deal_are_doubted_for_as_few_seats_as_will_do():
    hand = position(MIXED, played="AC 6D 9D 5H", rules=Rules(revoke="no-score"))
    for guess in guesses(hand, N, 30):
        assert sum(Suit.CLUBS in suits(guess[seat]) for seat in (E, S, W)) == 1


def test_before_the_blind_nil_choice_the_seats_own_cards_are_guessed_too():
    hand = Hand(Rules(blind_nil=True), MIXED, W)
    assert hand.phase is Phase.BLIND_NIL
    assert len(ever_held(guesses(hand, N), N)) == 52


def every_fitting_deal(view):
    others = [seat for seat in Seat if seat is not view.seat]
    for cards in permutations(view.unseen_cards):
        guess = [view.cards] * 4
        for n, seat in enumerate(others):
            guess[seat] = cards[2 * n : 2 * n + 2]
        if all(list(held) == sorted(held) for held in guess):
            try:
                Hand.from_view(view, guess)
            except SpadesError:
                continue
            yield tuple(guess)


@pytest.mark.parametrize("seed", range(6))
def test_without_the_bids_every_fitting_deal_is_equally_likely(seed):
    rng = Random(seed)
    hand = Hand(Rules(), Deal.shuffled(rng), W)
    while len(hand.played) < 44:
        random_move(hand, rng)
    view = View.of(hand.view())
    possible = set(every_fitting_deal(view))
    samples = sample_holdings(view, 200 * len(possible), fit_bids=False)
    counts = Counter(tuple(tuple(sorted(held)) for held in guess) for guess in samples)
    assert set(counts) == possible
    assert 140 < min(counts.values()) <= max(counts.values()) < 260


def test_high_cards_lean_toward_high_bids_and_away_from_nil():
    def high_cards(samples, seat):
        return mean(sum(card.rank >= Rank.KING for card in guess[seat]) for guess in samples)

    hand = position(MIXED, bids=(2, 0, 3, 6))
    fitted, plain = guesses(hand, N, 600), guesses(hand, N, 600, fit_bids=False)
    assert high_cards(fitted, E) < 0.7 < 1.5 < high_cards(fitted, S) < high_cards(fitted, W) - 1
    assert high_cards(plain, E) == pytest.approx(high_cards(plain, W), abs=0.25)


def test_guesses_depend_on_the_seed_and_on_nothing_else():
    hand = position(MIXED, played="AC 4C")
    assert guesses(hand, S, 5, seed=1) == guesses(hand, S, 5, seed=1) != guesses(hand, S, 5, seed=2)


def test_a_view_that_no_deal_could_give_is_refused():
    view = position(deal(), played="2S", dealer=S).view(N)
    with pytest.raises(ValueError, match="No deal"):
        sample_holdings(View.of(replace(view, cards=(*view.cards[1:], Card("AS")))), 1)
