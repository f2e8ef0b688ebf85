"""One verb for any move, and the history that it leaves."""

import pytest
from hypothesis import given

from spades_engine import BLIND_NIL, NIL, Bid, Card, Deal, Hand, IllegalMoveError, Rules, Seat
from tests.positions import any_rules, deal, position, random_move, rngs


def test_a_move_may_be_given_as_a_bot_would_return_it():
    hand = position(deal("2C", "3C", "4C", "5C"), bids=(), rules=Rules(blind_nil=True))
    for move in (True, False, "nil", "blind-nil", False, 3, "2c", Card("3C"), Card("4C").index):
        hand.move(move)
    cards = (Card("2C"), Card("3C"), Card("4C"))
    assert repr(hand.history) == repr((True, False, NIL, True, False, Bid(3), *cards))
    assert hand.bids[2] is BLIND_NIL


@pytest.mark.parametrize(
    ("bids", "options", "move", "refusal"),
    [
        ((), {}, Card("2C"), "North played 2C, but is to bid."),
        ((), {}, 14, "North bid 14. Legal: nil (0), or 1 to 13."),
        ((), {}, BLIND_NIL, "North chose whether to bid blind nil, but is to bid."),
        ((), {"blind_nil": True}, 1, "North bid, but must first say whether it bids blind nil."),
        ((3, 3, 3, 3), {}, Bid(0), "North bid, but is to play a card."),
        ((3, 3, 3, 3), {}, False, "North chose whether to bid blind nil, but is to play a card."),
    ],
)
def test_a_move_of_another_phase_is_refused_and_changes_nothing(bids, options, move, refusal):
    hand = position(deal("2C"), bids, rules=Rules(**options))
    with pytest.raises(IllegalMoveError) as error:
        hand.move(move)
    assert (str(error.value), hand.history) == (refusal, bids)


@given(rules=any_rules(), rng=rngs)
def test_the_history_leads_back_to_every_position(rules, rng):
    score = {"number": 3, "totals": (0, rng.choice((-150, 0, 150))), "bags": (4, 9)}
    hand = Hand(rules, Deal.shuffled(rng), rng.choice(list(Seat)), **score)
    again, made = hand.rewound(), 0
    while not hand.is_over:
        random_move(hand, rng)
        (move,) = hand.history[made:]
        assert move in again.legal_moves
        again.move(move)
        made += 1
        assert repr(again.view()) == repr(hand.view())
    assert hand.legal_moves == ()
