import hashlib
import os
import re
import socket
import subprocess
import sys
from dataclasses import replace

import pytest

from spades_arena import decisions
from spades_engine import DECK, Seat
from tests.arena.workbench.debugger.cast import REMEMBERS
from tests.commands import ARENA, arena, arena_json, arena_process, write_bot
from tests.servers import PATIENCE
from tests.sizes import slow

pytestmark = pytest.mark.xdist_group("debugger")

STOPS = REMEMBERS.replace("self.mood += 1", "self.mood += 1; breakpoint()")


def find(replay, forced=False):
    """A card of the bot's in the middle of a second hand, and the flags that name it."""
    found = next(
        each
        for each in decisions(replay, team="b", forced=True)
        if (each.view.hand_number, each.view.seat) == (2, Seat.SOUTH)
        and each.view.trick_number > 3
        and (len(each.view.legal_cards) == 1) == forced
    )
    view = found.view
    return found, (
        "--game",
        view.game_number,
        "--hand",
        2,
        "--trick",
        view.trick_number,
        "--seat",
        "S",
    )


def test_the_position_is_drawn_as_the_seat_saw_it_with_both_answers_and_notes(recorded):
    replay, bot, _ = recorded
    found, place = find(replay)
    said = arena("debug", replay, bot, *place).stdout
    words = set(re.findall(r"\b\w\w\b", said))
    assert {card for card in DECK if str(card) in words} == {*found.view.cards, *found.view.played}
    answers = rf"Old: {found.move}\n    (mood \d+)\nNew: {found.move} \(the same\)\n    \1\n"
    assert re.search(answers, said), said


def test_without_the_lead_up_the_bot_gets_only_the_very_decision_that_was_sent(recorded, tmp_path):
    found, place = find(recorded[0])
    bot = write_bot(
        tmp_path / "echo",
        """
        def decide(self, view):
            asked.append(view)
            print(len(asked), hashlib.sha256(repr(view).encode()).hexdigest())
            return view.legal_cards[0]
        """,
        before="import hashlib; asked = []",
    )
    (answer,) = arena_json("debug", recorded[0], bot, *place, "--no-lead-up")["answers"]
    # A replay does not hold what was left of the reserve, so it is full: that of two tables.
    sent = replace(found.view, reserve_ms=4000)
    assert answer["new"]["note"] == f"1 {hashlib.sha256(repr(sent).encode()).hexdigest()}"


def test_a_forced_card_is_explained_and_not_asked(recorded):
    found, place = find(recorded[0], forced=True)
    said = arena("debug", *recorded[:2], *place).stdout
    assert f"{found.move} was forced." in said


def test_what_a_bot_prints_cannot_drive_the_terminal(recorded, tmp_path):
    bot = write_bot(tmp_path / "x", r"def play(self, view): print('\x1b[2J'); return 'AS\x07'")
    said = arena("debug", recorded[0], bot, *find(recorded[0])[1], "--no-lead-up").stdout
    assert r"\x1b[2J" in said
    assert not {"\x1b", "\x07"} & set(said)


@pytest.mark.slow
@pytest.mark.parametrize("flag", ["--sandbox", "--no-sandbox"])
def test_a_breakpoint_stops_at_the_chosen_decision_only(recorded, tmp_path, flag, request):
    if flag == "--sandbox":
        request.getfixturevalue("sandbox")
    found, place = find(recorded[0])
    bot = write_bot(tmp_path / "x", STOPS)
    said = arena_process(
        "debug", recorded[0], bot, *place, flag, input="p view.seed\ncontinue\n"
    ).stdout
    assert f"(Pdb) p view.seed\n{found.view.seed}\n(Pdb) continue\n" in said
    assert said.count("(Pdb)") == 2
    assert f"New: {found.move} (the same)" in said


def test_breakpoints_are_passed_over_once_the_input_ends(recorded, tmp_path):
    bot = write_bot(tmp_path / "x", STOPS)
    report = arena_json("debug", recorded[0], bot, "--game", 2, "--hand", 1, "--seat", "S")
    assert report["decisions"] > 5
    assert report["changed"] == 0


@pytest.mark.slow
def test_quitting_the_debugger_ends_the_command(recorded, tmp_path):
    bot = write_bot(tmp_path / "x", STOPS)
    said = arena_process("debug", recorded[0], bot, "--team", "b", input="q\n", status=130).stdout
    assert said.count("(Pdb)") == 1


def test_it_waits_for_a_bot_that_its_author_starts(recorded):
    replay, bot, _ = recorded
    found, place = find(replay)
    command = [*ARENA, *map(str, ("debug", replay, "--wait", "--lead-up", *place))]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as waiting:
        try:
            name, address = waiting.stderr.readline().split()[-1].split("=")
            assert address.startswith("127.0.0.1:")
            env = os.environ | {name: address}
            subprocess.run([sys.executable, bot / "bot.py"], env=env, check=True, **pipes)
            said, _ = waiting.communicate(timeout=PATIENCE)
        finally:
            waiting.kill()
    assert f"New: {found.move} (the same)" in said


def test_a_port_that_is_taken_is_reported(recorded):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        flags = "--wait", "--port", taken.getsockname()[1]
        assert "could not listen" in arena("debug", recorded[0], *flags, status=1).stderr


@pytest.mark.parametrize(
    ("name", "words"), [("textbook", "Its aim is to"), slow("champion", "It ")]
)
def test_a_house_bot_gives_its_reason(recorded, name, words):
    replay, _, _ = recorded
    _, place = find(replay)
    (answer,) = arena_json("debug", replay, f"house/{name}", *place, "--no-lead-up")["answers"]
    assert answer["new"]["note"].startswith(words)
