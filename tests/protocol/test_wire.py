from dataclasses import fields
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spades_engine import DECK, Deal, EndReason, GameResult, Hand, Rules, Seat, Side
from spades_protocol import FinishedGame, View, messages, wire
from spades_protocol.constants import clip
from spades_protocol.fields import Fields
from spades_protocol.packed import HandPacker, unpacked_views
from spades_protocol.v1 import spades_pb2 as pb
from tests.positions import N, W, any_rules, deal, play_out, position, random_move, rngs


def sent(message):
    """As the protobuf library writes it, and the SDK reads it."""
    return Fields(message.SerializeToString())


def read_view(message, rules):
    return messages.read_decision(sent(message), rules, 50, 2000)


def decision(view, game=1, seed=0):
    request = pb.Request()
    wire.add_decision(request, view, game, seed)
    return request.decisions[0]


@pytest.mark.parametrize("size", [0, 120, 121, 122, 16_370, 16_380, 3_000_000])
def test_a_wrapped_request_is_the_bytes_that_protobuf_writes(size):
    request = pb.Request(packed_decisions=b"x" * size)
    assert wire.request_bytes(request) == pb.RefereeMessage(request=request).SerializeToString()


ANSWERS = st.one_of(
    st.tuples(st.just("card"), st.integers(1, 52)),
    st.tuples(st.just("bid"), st.integers(-(2**31), 2**31 - 1)),
    st.tuples(st.just("blind_nil"), st.booleans()),
    st.tuples(st.just("error"), st.text()),
)


@given(st.integers(1, 2**32 - 1), st.lists(st.tuples(ANSWERS, st.text())), st.binary())
def test_the_protobuf_library_reads_the_sdks_reply(request_id, answers, moves):
    expected = [pb.Answer(**dict([answer]), note=note) for answer, note in answers]
    assert pb.Reply.FromString(messages.reply(request_id, answers, moves)) == pb.Reply(
        request_id=request_id, answers=expected, packed_moves=moves
    )


def test_the_sdk_passes_over_fields_of_a_later_version():
    later = bytes.fromhex("a00105 a9010102030405060708 b20102ffff bd0101020304")
    welcome = pb.Welcome(rules=wire.encode_rules(Rules(target=70)), seat=pb.SEAT_WEST)
    read = messages.Welcome(later + welcome.SerializeToString() + later)
    assert (read.rules, read.seat) == (Rules(target=70), W)


@given(any_rules())
def test_rules_arrive_as_they_left(rules):
    assert messages.read_rules(sent(wire.encode_rules(rules))) == rules


def test_every_option_has_a_field():
    assert list(pb.Rules.DESCRIPTOR.fields_by_name) == [each.name for each in fields(Rules)]


@given(any_rules(), rngs)
def test_every_decision_of_a_hand_arrives_as_it_left(rules, rng):
    totals, bags = (rng.randint(-300, 300), rng.randint(-300, 300)), (rng.randrange(10), 9)
    hand = Hand(rules, Deal.shuffled(rng), rng.choice(list(Seat)), totals=totals, bags=bags)
    packer = HandPacker(hand, 7)
    while not hand.is_over:
        seed = rng.getrandbits(53)
        arrived = read_view(decision(hand.view(), 7, seed), rules)
        (unpacked,) = unpacked_views(packer.decision(seed), rules, 50, 2000)
        # By its text, since nil equals blind nil, and a seat its number.
        assert (
            repr(arrived) == repr(unpacked) == repr(View.of(hand.view(), game_number=7, seed=seed))
        )
        random_move(hand, rng)


@given(any_rules(), rngs)
def test_a_finished_hand_arrives_with_the_scores_after_it(rules, rng):
    hand = play_out(Hand(rules, Deal.shuffled(rng), W, number=3, totals=(-90, 40)), rng)
    report = messages.read_finished_hand(sent(wire.encode_finished_hand(hand, 5)), N)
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
    assert messages.read_finished_game(message, W) == FinishedGame(
        game_number=4, seat=W, winner=winner, reason=reason, totals=(-210, 77)
    )


def test_a_card_on_the_wire_is_one_more_than_its_index():
    assert [pb.Card.Value(f"CARD_{card}") for card in DECK] == list(range(1, 53))
    assert [wire.CARDS[value] for value in range(1, 53)] == list(DECK)
    assert 0 not in wire.CARDS


def test_a_bid_not_yet_made_is_not_nil():
    message = decision(position(deal(), bids=(0, 4)).view())
    assert list(message.bids) == [0, 4, -1, -1]
    assert read_view(message, Rules()).bids == (0, 4, None, None)


def test_a_message_written_by_the_first_release_still_reads_the_same():
    stored = bytes.fromhex(
        "08031009180120012803320d0d0e0f101112131415161718193a010d4a0400061a025a0101620100"
        "6a0400000000720371f0017a0203008801ffffffffffffff0f"
    )
    view = position(deal(north="AS"), (0, 3, 13, 1), "2C", totals=(-57, 120), bags=(3, 0)).view()
    assert decision(view, 9, 2**53 - 1) == pb.Decision.FromString(stored)


@given(st.text(st.characters(exclude_categories=())), st.integers(0, 20))
def test_clipped_text_is_valid_and_within_its_bytes(text, limit):
    clipped = clip(text, limit)
    assert len(clipped.encode()) <= limit
    assert text.encode(errors="replace").decode().startswith(clipped)


def test_a_packed_decision_is_laid_out_as_the_proto_says():
    hand = position(deal(north="AS"), (0, 3, 13, 1), "2C", totals=(-57, 120), bags=(3, 0))
    data = HandPacker(hand, 9).decision(2**53 - 1)

    def at(offset, size, signed=False):
        return int.from_bytes(data[offset : offset + size], "little", signed=signed)

    assert len(data) == 121
    assert (at(0, 1), at(1, 4), at(5, 2), at(7, 1)) == (pb.DECISION_KIND_CARD, 9, 1, W)
    assert list(data[8:12]) == [0, 3, 13, 1]
    assert (at(12, 4, True), at(16, 4, True), at(20, 1), at(21, 1)) == (-57, 120, 3, 0)
    assert (at(22, 2), at(24, 8), at(32, 1), at(33, 1)) == (0, 2**53 - 1, hand.turn, 0)
    assert at(34, 8) == sum(1 << card.index for card in hand.cards_of(hand.turn))
    assert at(42, 8) == sum(1 << card.index for card in hand.legal_cards)
    assert data[50:] == bytes(4) + b"\1".ljust(14, b"\0") + b"\1".ljust(53, b"\0")


@given(st.integers(0, 2**53 - 1))
def test_a_views_generator_gives_the_numbers_of_its_seed(seed):
    ours, plain = View.of(position(deal()).view(), seed=seed).rng, Random(seed)
    assert type(ours) is Random
    assert ours.getstate() == plain.getstate()
    assert ours.gauss() == plain.gauss()
