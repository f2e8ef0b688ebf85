"""Bots that break the protocol or the rules."""

import pytest

from spades_arena.replays.faults import FaultKind


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "kind", "cause"),
    [
        ("sends_too_much 5", FaultKind.PROTOCOL, "the limit is 4,194,304"),
        ("sends_nothing", FaultKind.PROTOCOL, "sent an empty message, not a reply"),
        ("sends_garbage", FaultKind.PROTOCOL, "not a BotMessage"),
        ("sends_unrequested", FaultKind.PROTOCOL, "request_id 1 to request 2"),
        ("sends_wrong_length 0", FaultKind.PROTOCOL, "sent 0 answers to 1 decisions"),
        ("sends_wrong_length 2", FaultKind.PROTOCOL, "sent 2 answers to 1 decisions"),
        ("plays_anothers_card", FaultKind.ILLEGAL_MOVE, "Legal: "),
        ("bids_14", FaultKind.ILLEGAL_MOVE, "14"),
    ],
)
def test_a_bad_reply_forfeits(confined, bot, name, kind, cause):
    played = confined(bot(*name.split()))
    assert played.fault.kind is kind
    assert cause in played.error


@pytest.mark.parametrize("name", ["sends_too_much 20", "sends_compressed"])
def test_a_message_that_could_fill_the_referees_memory_ends_the_stream(confined, bot, name):
    # Which of the two it is depends on whether the bot exits when its stream ends.
    assert confined(bot(*name.split())).fault.kind in (FaultKind.CRASH, FaultKind.PROTOCOL)


def test_a_second_stream_is_refused_and_the_first_plays_on(confined, bot):
    played = confined(bot("connects_twice"))
    assert played.fault is None
    assert "second stream: ALREADY_EXISTS" in played.log
