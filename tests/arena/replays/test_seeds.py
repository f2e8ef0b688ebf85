"""Stored replays verify only while these vectors hold, so they never change."""

import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from spades_arena.replays.seeds import SeededDeals, step_of
from spades_engine import Phase, Seat, format_cards
from tests.checkout import ROOT

PAGE = (ROOT / "docs" / "replay.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("seed", "pair", "hand", "dealer", "north", "norths_bid", "wests_last_card"),
    [
        ("example", 1, 1, "S", "TC JC QC 5D 9D KD AD 7H 9H AH 3S 6S KS",
         1996470568923684, 8292065780839896),
        ("example", 2, 7, "N", "3C JC 5D 7D 8D 9D JD 3H 5H 6H 5S 8S JS",
         3185320568184831, 2518200599226134),
        ("", 1, 1, "W", "4C 8C 9C JC QC 4D KD 4H 5H 9H 2S 6S 8S",
         1457585360282905, 6731464171420823),
        ("♠ é", 1_000_000, 50, "N", "4C 5C 7C AC TD QD KD AD 8H 2S 3S KS AS",
         3807797153737275, 7356377896412069),
    ],
)  # fmt: skip
def test_pinned_vectors(seed, pair, hand, dealer, north, norths_bid, wests_last_card):
    deals = SeededDeals(seed)
    assert str(deals.first_dealer(pair)) == dealer
    assert format_cards(deals.deal(pair, hand)[Seat.NORTH]) == north
    assert deals.decision_seed(pair, hand, Seat.NORTH, 1) == norths_bid
    assert deals.decision_seed(pair, hand, Seat.WEST, 14) == wests_last_card
    if seed == "example":
        assert f"| {pair} | {hand} | {dealer} | {north} | {norths_bid} |" in PAGE


def test_the_steps_of_a_hand():
    moments = [(Phase.BLIND_NIL, 0), (Phase.BID, 0), (Phase.PLAY, 1), (Phase.PLAY, 13)]
    assert [step_of(*moment) for moment in moments] == [0, 1, 2, 14]


@given(st.text(), st.integers(1, 10**6), st.integers(1, 1000), st.integers(0, 14))
def test_the_code_in_the_docs_deals_as_the_arena_does(seed, pair, hand, step):
    docs, deals = {}, SeededDeals(seed)
    exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], docs)
    assert docs["first_dealer"](seed, pair) == str(deals.first_dealer(pair))
    for seat, cards in zip(Seat, deals.deal(pair, hand), strict=True):
        assert set(docs["deal"](seed, pair, hand)[str(seat)]) == set(map(str, cards))
        expected = docs["decision_seed"](seed, pair, hand, str(seat), step)
        assert deals.decision_seed(pair, hand, seat, step) == expected


def test_any_seat_is_as_likely_to_deal_first_or_to_get_any_card():
    deals, pairs = SeededDeals("fair"), range(1, 2001)
    dealers = Counter(map(deals.first_dealer, pairs))
    holders = Counter(
        (seat, card) for n in pairs for seat, cards in enumerate(deals.deal(n, 1)) for card in cards
    )
    assert (len(dealers), len(holders)) == (4, 4 * 52)
    assert chisquare(list(dealers.values())).pvalue > 0.01
    assert chisquare(list(holders.values()), ddof=54).pvalue > 0.01
