import subprocess
import sys

import pytest

from spades_engine import Game, IllegalMoveError, Rules
from tests.cases import CASES, FILE, move_named, start_of
from tests.checkout import ROOT


def passes(case, **changes):
    hand = start_of(case, **changes)
    for seat, legal, move in case["moves"]:
        listed = [each if isinstance(each, bool) else str(each) for each in hand.legal_moves]
        if (str(hand.turn), listed) != (seat, list(map(move_named, legal.split()))):
            return False
        try:
            hand.move(move_named(move))
        except IllegalMoveError:
            return False
    game = Game(hand.rules, hand.dealer)
    game.hands = [hand] * hand.number
    result = game.result and ("draw" if game.result.winner is None else str(game.result.winner))
    winners = "".join(str(trick.winner) for trick in hand.tricks)
    scores = [score._asdict() for score in hand.scores()]
    return (winners, scores, result) == (case["winners"], case["scores"], case["result"])


def test_the_engine_passes_every_case():
    assert [line for line, case in enumerate(CASES, 1) if not passes(case)] == []


def test_the_file_is_the_one_that_the_engine_writes(tmp_path):
    subprocess.run([sys.executable, ROOT / "scripts/cases.py", tmp_path / "cases"], check=True)
    assert (tmp_path / "cases").read_text() == FILE.read_text(), "Run: make cases"


@pytest.mark.parametrize(("option", "default"), Rules().as_dict().items())
def test_a_copy_that_ignores_an_option_fails(option, default):
    ignoring = {option: default} | ({"blind_nil_behind": 0} if option == "blind_nil" else {})
    played = [case for case in CASES if case["rules"].get(option, default) != default]
    assert not all(passes(case, **ignoring) for case in played), "Add it to scripts/cases.py."


def test_the_cases_end_in_every_way():
    assert {case["result"] for case in CASES} == {"NS", "EW", "draw", None}
