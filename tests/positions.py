"""Positions written as text, and random ones, for the tests of every package."""

from random import Random

from hypothesis import strategies as st

from spades_engine import DECK, Deal, Hand, Phase, Rules, Seat, parse_cards

N, E, S, W = Seat


def deal(north="", east="", south="", west=""):
    """The named cards go to their seats; the rest fill the gaps in the order of the pack."""
    holdings = [list(parse_cards(text)) for text in (north, east, south, west)]
    rest = [card for card in DECK if not any(card in cards for cards in holdings)]
    for cards in holdings:
        while len(cards) < 13:
            cards.append(rest.pop(0))
    return Deal(holdings)


def position(cards, bids=(3, 3, 3, 3), played="", rules=None, dealer=W, **score):
    """West deals unless told otherwise, so North bids and leads first."""
    hand = Hand(rules or Rules(), cards, dealer, **score)
    for bid in bids:
        hand.bid(bid)
    for card in parse_cards(played):
        hand.play(card)
    return hand


def random_move(hand, rng):
    if hand.phase is Phase.BLIND_NIL:
        hand.move(rng.random() < 0.1)
    else:
        hand.move(rng.choice(hand.legal_cards or hand.legal_bids[:5]))


def play_out(hand, rng=None):
    rng = rng or Random(0)
    while not hand.is_over:
        random_move(hand, rng)
    return hand


@st.composite
def any_rules(draw, max_hands=8):
    nil = draw(st.booleans())
    blind_nil = nil and draw(st.booleans())
    return Rules(
        target=draw(st.sampled_from([50, 200, 500])),
        losing_score=draw(st.sampled_from([None, -50, -200])),
        nil=nil,
        blind_nil=blind_nil,
        blind_nil_behind=draw(st.sampled_from([0, 1, 100])) if blind_nil else 0,
        failed_nil_helps=draw(st.booleans()),
        spades_broken_by=draw(st.sampled_from(["any", "ruff"])),
        revoke=draw(st.sampled_from(["forfeit", "no-score"])),
        diamond_two_trump=draw(st.booleans()),
        low_club_opening=draw(st.booleans()),
        max_hands=draw(st.integers(1, max_hands)),
    )


rngs = st.integers(0, 2**32).map(Random)
