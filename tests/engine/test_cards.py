import copy
import pickle

import pytest

from spades_engine import (
    BLIND_NIL,
    DECK,
    NIL,
    Bid,
    Card,
    Deal,
    InvalidDealError,
    Rank,
    Seat,
    Suit,
    UnreadableError,
    parse_cards,
)


def test_a_card_is_rank_then_suit_and_has_an_index():
    assert [(str(card), card.index) for card in parse_cards("2c 10D as")] == [
        ("2C", 0),
        ("TD", 21),
        ("AS", 51),
    ]
    assert all(card.index == 13 * card.suit + card.rank for card in DECK)
    assert (Card("QH").suit, Card("QH").rank) == (Suit.HEARTS, Rank.QUEEN)


def test_the_two_of_clubs_is_not_false():
    assert Card("2C")


@pytest.mark.parametrize("name", ["", "1S", "SA", "ASS", 52, -1, True, None])
def test_an_unreadable_card_is_refused(name):
    with pytest.raises(UnreadableError, match="is not a card"):
        Card(name)


@pytest.mark.parametrize("value", [14, -1, "pass", True, 2.5])
def test_an_unreadable_bid_is_refused(value):
    with pytest.raises(UnreadableError, match="is not a bid"):
        Bid(value)


def test_a_bid_is_a_number_that_knows_its_kind():
    assert Bid(3) + NIL + BLIND_NIL == 3
    assert [(bid.is_nil, bid.is_blind, f"{bid}") for bid in (Bid(3), NIL, BLIND_NIL)] == [
        (False, False, "3"),
        (True, False, "nil"),
        (True, True, "blind-nil"),
    ]


@pytest.mark.parametrize("value", [Card("AS"), NIL, BLIND_NIL, Bid(13)])
def test_copies_are_the_same_object(value):
    assert pickle.loads(pickle.dumps(value)) is copy.deepcopy(value) is value


def test_partners_face_each_other():
    assert [f"{s}{s.left}{s.partner}{s.right} {s.side}" for s in Seat] == [
        "NESW NS",
        "ESWN EW",
        "SWNE NS",
        "WNES EW",
    ]


def test_a_deal_must_be_one_whole_pack():
    with pytest.raises(InvalidDealError, match="West has 12 cards, not 13"):
        Deal.from_deck(DECK[:51])
    with pytest.raises(InvalidDealError, match="have 2C twice, and nobody has AS"):
        Deal.from_deck((*DECK[:51], DECK[0]))


def test_a_card_made_from_a_card_is_that_card():
    assert Card(Card("AS")) is Card("AS")
