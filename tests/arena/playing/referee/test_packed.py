"""Packed decisions and moves are another spelling of the same match."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spades_arena.playing.referee.player import ProcessFaultError
from spades_arena.playing.streams.stream_player import _read_reply
from spades_arena.replays.faults import FaultKind
from spades_protocol.packed import DECISION_BYTES
from spades_protocol.v1 import spades_pb2 as pb
from tests.arena.playing.referee.matches import Daring, PackedWitness, play
from tests.positions import any_rules
from tests.sizes import examples


class Erratic(Daring):
    def decide(self, view):
        luck = view.rng.random()
        if luck < 0.1:
            view.note(repr(view))
        if luck > 0.995:
            return view.rng.choice([None, 99, "2C", True, -1])
        return super().decide(view)


class Together(Erratic):
    @classmethod
    def decide_all(cls, bots, views):
        return [bot.decide(view) for bot, view in zip(bots, views, strict=True)]


@given(any_rules(max_hands=2), st.text(max_size=4))
@examples(30)
def test_the_games_notes_and_errors_are_the_same_packed_or_not(rules, seed):
    in_full = play(Erratic, Together, 3, rules, seed)
    packed = play(Erratic, Together, 3, rules, seed, player=PackedWitness)
    assert (packed.games, packed.private) == (in_full.games, in_full.private)
    assert not any(player.decisions for player in packed.players)
    assert not any(r.packed_decisions for player in in_full.players for r in player.requests)


@pytest.mark.parametrize("move", [1, 53, 78, 80, 255])
def test_a_packed_move_that_is_no_bid_forfeits_only_its_own_game(move):
    class Garbling(PackedWitness):
        def ask(self, request):
            reply, seconds = super().ask(request)
            with suppress(IndexError):
                if self.team == "a" and request.packed_decisions[1] == 1:
                    reply.packed_moves = bytes([move]) + reply.packed_moves[1:]
            return reply, seconds

    faults = play(player=Garbling).faults
    assert {game: fault.kind for game, fault in faults.items()} == {1: FaultKind.ILLEGAL_MOVE}


@pytest.mark.parametrize(
    ("packed", "moves", "answers", "cause"),
    [
        (2, b"\1", 0, "1 packed moves to 2 packed decisions"),
        (2, b"\1\0", 0, "0 answers to 1 decisions"),
        (2, b"", 1, "1 answers to 2 decisions"),
        (0, b"\1", 0, "1 packed moves to 0 packed decisions"),
    ],
)
def test_moves_that_do_not_match_the_decisions_break_the_protocol(packed, moves, answers, cause):
    request = pb.Request(id=1, packed_decisions=bytes(packed * DECISION_BYTES))
    reply = pb.Reply(request_id=1, packed_moves=moves, answers=[pb.Answer(bid=1)] * answers)
    with pytest.raises(ProcessFaultError, match=cause):
        _read_reply(pb.BotMessage(reply=reply).SerializeToString(), request)
