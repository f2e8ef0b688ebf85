"""What a Python bot returns, raises or prints, and the answer that it becomes."""

import sys

import numpy as np
import pytest

import spades_engine
from spades_engine import NIL, Card
from spades_protocol import Bot
from spades_protocol.v1 import spades_pb2 as pb
from tests.protocol.requests import BID, BLIND_NIL, CARD, Plain, Seated, answer


@pytest.mark.parametrize("move", [Card("AS"), "AS", "as", 51, np.int64(51), np.str_("AS")])
def test_a_card_is_a_card_its_text_or_its_index(move):
    assert answer(CARD, lambda view: move) == pb.Answer(card=pb.CARD_AS)


@pytest.mark.parametrize(
    ("move", "bid"), [(3, 3), ("3", 3), (3.0, 3), (np.int8(3), 3), (0, 0), ("nil", 0), (NIL, 0)]
)
def test_a_bid_is_a_number_or_nil(move, bid):
    given = answer(BID, lambda view: move)
    assert (given.WhichOneof("move"), given.bid) == ("bid", bid)


def test_whether_a_bid_is_legal_is_left_to_the_referee():
    assert answer(BID, lambda view: 14).bid == 14


@pytest.mark.parametrize("move", [True, False, np.True_])
def test_the_answer_to_blind_nil_is_set_even_when_it_is_no(move):
    given = answer(BLIND_NIL, lambda view: move)
    assert (given.WhichOneof("move"), given.blind_nil) == ("blind_nil", move)


def test_a_bot_that_never_heard_of_blind_nil_declines_it():
    assert Seated(Plain).ask({1: BLIND_NIL}) == [pb.Answer(blind_nil=False)]


@pytest.mark.parametrize(("view", "name"), [(BLIND_NIL, "blind_nil"), (BID, "bid"), (CARD, "play")])
def test_a_missing_return_is_an_error_and_never_nil_or_a_card(view, name):
    error = answer(view, lambda view: None).error
    assert error.startswith(f"{name}() returned None, but must return")
    assert error.endswith("Is a return missing?")


NO_MOVES = [
    *((CARD, move) for move in (52, -1, True, "ZZ", 3.0, [Card("AS")], "\ud800")),
    *((BID, move) for move in (2.5, False, "lots", 2**40, float("nan"), Card("2C"), [3])),
    *((BID, move) for move in ("blind-nil", spades_engine.BLIND_NIL)),
    *((BLIND_NIL, move) for move in ("no", 2, np.array([True, False]))),
]


@pytest.mark.parametrize(("view", "move"), NO_MOVES, ids=[ascii(move) for _, move in NO_MOVES])
def test_anything_else_is_an_error_that_shows_what_was_returned(view, move):
    assert f"returned {move!r}, but must return" in answer(view, lambda view: move).error


def test_an_exception_gives_a_traceback_that_starts_in_the_bots_code():
    error = answer(BID, lambda view: 1 / 0).error
    assert error.startswith("Traceback")
    assert "test_answers.py" in error.splitlines()[1]
    assert error.endswith("ZeroDivisionError: division by zero\n")


def test_a_huge_traceback_keeps_both_its_ends():
    def fail(view):
        raise ValueError("é" * 100_000 + "\ud800 the end")

    error = answer(BID, fail).error
    assert len(error.encode()) <= 8192
    assert error.startswith("Traceback")
    assert error.endswith("the end\n")


def test_a_missing_method_is_named():
    (given,) = Seated(type("Half", (Bot,), {})).ask({1: CARD})
    assert "Half needs a method play(self, view)." in given.error


def test_a_factory_that_makes_no_bot_is_told_so():
    assert "needs something that makes a Bot" in Seated(object).ask({1: BID})[0].error


def test_what_is_printed_is_the_note_of_that_decision_and_still_reaches_the_log(capsys):
    class Talker(Plain):
        def bid(self, view):
            if view.game_number != 2:
                print("game", view.game_number)
                sys.stderr.writelines(["hm", "m\n"])
                view.note("quietly")
            return 3

    notes = [given.note for given in Seated(Talker).ask({1: BID, 2: BID, 3: BID})]
    assert notes == ["game 1\nhmm\nquietly", "", "game 3\nhmm\nquietly"]
    assert capsys.readouterr() == ("game 1\ngame 3\n", "hmm\nhmm\n")


def test_a_note_survives_the_error_that_follows_it():
    given = answer(BID, lambda view: print("so far") or 1 / 0)
    assert (given.note, given.WhichOneof("move")) == ("so far", "error")


def test_a_note_is_cut_to_a_kilobyte_between_characters():
    assert answer(BID, lambda view: print("♠" * 5000) or 3).note == "♠" * 341
