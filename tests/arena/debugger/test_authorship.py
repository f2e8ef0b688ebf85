"""`arena debug` says whose moves it is comparing with."""

from tests.arena.debugger.cast import REMEMBERS
from tests.commands import arena, arena_json, write_bot

BID = ("--game", 1, "--hand", 1, "--trick", 0, "--seat", "N")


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
