from dataclasses import fields

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spades_engine import DECK, Deal, EndReason, GameResult, Hand, Rules, Seat, Side
from spades_protocol import FinishedGame, View, wire
from spades_protocol.v1 import spades_pb2 as pb
from tests.positions import N, W, any_rules, deal, play_out, position, random_move, rngs


def sent(message):
    return type(message).FromString(message.SerializeToString())


def decision(view, game=1, seed=0):
    request = pb.Request()
    wire.add_decision(request, view, game, seed)
    return sent(request).decisions[0]


@pytest.mark.parametrize("size", [0, 120, 121, 122, 16_370, 16_380, 3_000_000])
def test_a_wrapped_reply_is_the_bytes_that_protobuf_writes(size):
    reply = pb.Reply(answers=[pb.Answer(note="x" * size)] if size else [])
    assert wire.reply_bytes(reply) == pb.BotMessage(reply=reply).SerializeToString()


@given(any_rules())
def test_rules_arrive_as_they_left(rules):
    assert wire.decode_rules(sent(wire.encode_rules(rules))) == rules


def test_every_option_has_a_field():
    assert list(pb.Rules.DESCRIPTOR.fields_by_name) == [each.name for each in fields(Rules)]


@given(any_rules(), rngs)
def test_every_decision_of_a_hand_arrives_as_it_left(rules, rng):
    totals, bags = (rng.randint(-300, 300), rng.randint(-300, 300)), (rng.randrange(10), 9)
    hand = Hand(rules, Deal.shuffled(rng), rng.choice(list(Seat)), totals=totals, bags=bags)
    while not hand.is_over:
        seed = rng.getrandbits(53)
        arrived = wire.decode_decision(decision(hand.view(), 7, seed), rules)
        # By its text, since nil equals blind nil, and a seat its number.
        assert repr(arrived) == repr(View.of(hand.view(), game_number=7, seed=seed))
        random_move(hand, rng)


@given(any_rules(), rngs)
def test_a_finished_hand_arrives_with_the_scores_after_it(rules, rng):
    hand = play_out(Hand(rules, Deal.shuffled(rng), W, number=3, totals=(-90, 40)), rng)
    report = wire.decode_finished_hand(sent(wire.encode_finished_hand(hand, 5)), N)
    assert (report.game_number, report.hand_number, report.seat, report.dealer) == (5, 3, N, W)
    assert repr(report.bids) == repr(hand.bids)
    assert (report.played, report.tricks_taken) == (hand.played, hand.tricks_taken)
    assert report.leaders == tuple(trick.leader for trick in hand.tricks)
    assert list(zip(report.points, report.totals, report.bags, strict=True)) == [
        (score.points, score.total, score.bags) for score in hand.scores()
    ]


@pytest.mark.parametrize("winner", [*Side, None])
@pytest.mark.parametrize("reason", EndReason)
def test_a_finished_game_tells_a_draw_from_a_win_for_north_south(winner, reason):
    message = sent(wire.encode_finished_game(GameResult(winner, reason), (-210, 77), 4))
    assert wire.decode_finished_game(message, W) == FinishedGame(
        game_number=4, seat=W, winner=winner, reason=reason, totals=(-210, 77)
    )


def test_a_card_on_the_wire_is_one_more_than_its_index():
    assert [pb.Card.Value(f"CARD_{card}") for card in DECK] == list(range(1, 53))
    assert [wire.CARDS[value] for value in range(1, 53)] == list(DECK)
    assert 0 not in wire.CARDS


def test_a_bid_not_yet_made_is_not_nil():
    message = decision(position(deal(), bids=(0, 4)).view())
    assert list(message.bids) == [0, 4, -1, -1]
    assert wire.decode_decision(message, Rules()).bids == (0, 4, None, None)


def test_a_message_written_by_the_first_release_still_reads_the_same():
    stored = bytes.fromhex(
        "08031009180120012803320d0d0e0f101112131415161718193a010d4a0400061a025a0101620100"
        "6a0400000000720371f0017a0203008801ffffffffffffff0f"
    )
    view = position(deal(north="AS"), (0, 3, 13, 1), "2C", totals=(-57, 120), bags=(3, 0)).view()
    assert decision(view, 9, 2**53 - 1) == pb.Decision.FromString(stored)


@given(st.text(st.characters(exclude_categories=())), st.integers(0, 20))
def test_clipped_text_is_valid_and_within_its_bytes(text, limit):
    clipped = wire.clip(text, limit)
    assert len(clipped.encode()) <= limit
    assert text.encode(errors="replace").decode().startswith(clipped)
