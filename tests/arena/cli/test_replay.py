import gzip
import subprocess

import pytest

from tests.arena.replays.stored import STORED, altered, document, written
from tests.commands import ARENA, arena, arena_json

FORFEITED_GAME = """\
Team a: ada
Team b: house/textbook@1
Rules:  standard, blind_nil=true, max_hands=2
Seed:   example

Game 3 (pair 2): NS ada, EW house/textbook@1

  Hand 1, dealt by North
    N  AS QS JS 6S 3S  8H  AD JD TD  TC 5C 4C 2C  bid 3, took 0
    E  8S 2S  6H 5H 4H 3H  8D 7D 6D  AC QC 9C 3C  bid 1, took 2
    S  KS 9S 7S 5S 4S  QH JH TH 7H  KD 4D  KC 8C  bid 3, took 0
    W  TS  AH KH 9H 2H  QD 9D 5D 3D 2D  JC 7C 6C  bid 2, took 0
        S> counting 3
        N> counting 2
     1. E:AC  S:KC  W:6C  N:TC  -> E
     2. E:QC  S:8C  W:7C  N:5C  -> E
     3. E:6D

  Fault: error by South at hand 1, trick 3.
    Traceback (most recent call last):
      File "./bot.py", line 14, in play
        raise ValueError("lost count")
    ValueError: lost count
  Result: EW (house/textbook@1) won by forfeit. NS 0, EW 0.
"""


def test_show_prints_a_game_with_its_notes_and_its_fault():
    assert arena("replay", "show", STORED, "--game", 3).stdout == FORFEITED_GAME


def test_show_prints_every_hand_with_the_parts_of_its_score():
    text = arena("replay", "show", STORED).stdout
    assert text.count(", dealt by ") == 7
    assert "NS -128 (contract -30, nil -100, bags +2), total -68, bags 2" in text
    assert "bid blind-nil" in text
    assert text.endswith("Team a won 0, team b won 4, and 0 were drawn.\n")


def test_show_can_cut_out_one_hand_as_json():
    (game,) = arena_json("replay", "show", STORED, "--game", 2, "--hand", 2)["games"]
    whole = document()["games"][1]
    assert game == whole | {"hands": whole["hands"][1:], "cpu_us": whole["cpu_us"][1:]}


def test_a_note_cannot_command_the_terminal_or_pass_for_a_trick(tmp_path):
    match = altered(("private", "a", "notes", 0, "text"), "\x1b[2J\r\n 1. forged")
    text = arena("replay", "show", written(tmp_path, match), "--game", 1).stdout
    assert "        N> \\x1b[2J\n        N>  1. forged\n" in text


@pytest.mark.slow
def test_a_reader_that_stops_early_is_no_error(tmp_path):
    path = written(tmp_path, altered(("private", "a", "notes", 0, "text"), "line\n" * 100_000))
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*ARENA, "replay", "show", path], **pipes) as shown:
        assert shown.stdout.readline() == b"Team a: ada\n"
        shown.stdout.close()
        assert shown.stderr.read() == b""


def test_verify_says_what_it_checked():
    assert arena("replay", "verify", STORED).stdout.startswith("Verified 4 games and 7 hands")


def test_verify_fails_on_an_altered_replay_and_names_the_place(tmp_path):
    path = written(tmp_path, altered(("games", 0, "hands", 0, "score", "NS", "total"), 61))
    assert arena_json("replay", "verify", path, status=1) == {
        "valid": False,
        "error": "Game 1, hand 1: The score of NS has total 61, but the play gives 60.",
    }


@pytest.mark.parametrize("command", ["show", "verify", "review", "view"])
def test_a_damaged_replay_gets_one_line_with_the_fix(tmp_path, command):
    path = written(tmp_path, gzip.compress(STORED.read_bytes())[:-200], bytes)
    done = arena("replay", command, path, status=1)
    assert done.stderr == (
        f"Error: {path} is damaged: its gzip data is cut short or corrupt. "
        "Download or save it again.\n"
    )
