"""`arena debug` says whose moves it is comparing with."""

import re

import pytest

from tests.arena.workbench.debugger.cast import REMEMBERS
from tests.commands import arena, arena_json, write_bot

BID = ("--game", 1, "--hand", 1, "--trick", 0, "--seat", "N")


@pytest.mark.slow
def test_it_names_the_recorded_bot_and_compares_the_files(tmp_path):
    bot, replay = write_bot(tmp_path / "mine"), tmp_path / "match.json"
    arena("play", bot, "house/random", "--pairs", 1, "--set", "max_hands=1", "--out", replay)
    said = arena("debug", replay, bot, *BID).stdout
    assert f"The recorded moves are by mine. {bot} has the same files.\n" in said

    write_bot(bot, REMEMBERS)
    assert f"by mine. {bot} has different files" in arena("debug", replay, bot, *BID).stdout
    assert arena_json("debug", replay, bot, *BID)["replays"] == [
        {"replay": str(replay), "team": "a", "recorded_by": ["mine"], "same_files": False}
    ]


def test_a_replay_without_digests_leaves_the_question_open(recorded):
    replay, bot, _ = recorded
    assert "does not record whether" in arena("debug", replay, bot, *BID).stdout


@pytest.mark.slow
def test_a_bot_is_not_asked_the_decisions_of_a_stranger_who_was_its_partner(tmp_path):
    bot, replay = write_bot(tmp_path / "plain"), tmp_path / "mixed.json"
    short = ("--pairs=1", "--set=max_hands=1", "--out", replay)
    arena("play", f"house/textbook+{bot}", "house/random", *short)
    write_bot(bot, "def bid(self, view): return 4")
    changes = re.findall(r"^ +\d+ +1 +(\d+) +([NESW]) ", arena("debug", replay, bot).stdout, re.M)
    assert changes == [("0", "S"), ("0", "W")]
