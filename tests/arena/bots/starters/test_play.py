import json
import os
import socket
import subprocess

import pytest

from spades_arena.bots.sources import UnpackedBots
from spades_arena.bots.starters.catalogue import STARTERS
from spades_arena.playing.referee.settings import Clock
from spades_arena.playing.validation.trial import validate
from spades_arena.sandbox import bubblewrap
from spades_arena.sandbox.hierarchies import Hierarchies
from spades_arena.sandbox.plain import command_line
from spades_arena.sandbox.program import Limits
from spades_engine import Rules
from tests.arena.bots.starters.languages import each, every_built_language, every_language
from tests.commands import arena, arena_json, arena_process

UNUSUAL_RULES = ["--set=blind_nil=true", "--set=diamond_two_trump=true", "--set=max_hands=3"]

# The line that ends each starter's bidding, and a statement that fails in that language.
FAILURES = {
    "python": ("return max(1,", "raise ValueError('no bid'); "),
    "javascript": ("return Math.max(1,", "throw new Error('no bid'); "),
    "go": ("return max(1,", 'panic("no bid"); '),
    "rust": ("(high_cards + spades.", 'assert!(spades > 13, "no bid"); '),
    "java": ("return (int)", 'if (spades < 14) throw new IllegalStateException("no bid"); '),
    "cpp": ("return std::max(1,", 'throw std::runtime_error("no bid"); '),
}


def replay_of(bot, path, *flags):
    arena("play", bot, "house/random", "--seed=starters", "--out", path, *flags)
    return json.loads(path.read_text())


def hands_in(replay):
    return [game["hands"] for game in replay["games"]]


@every_language
@pytest.mark.usefixtures("sandbox")
@pytest.mark.full
def test_it_beats_house_random_in_the_sandbox(starter):
    match = arena_json("play", starter, "house/random", "--sandbox", "--seed=1")
    assert match["faults"] == []
    assert match["wins"]["a"] >= 18


@each("python")
@pytest.mark.full
def test_house_textbook_leaves_it_room_to_improve(starter):
    match = arena_json("play", starter, "house/textbook", "--pairs=24", "--seed=1")
    assert match["elo"]["high"] < 0


@every_built_language
def test_over_tcp_it_plays_the_python_starters_cards(starter, new_starter, tmp_path):
    flags = ["--no-sandbox", "--pairs=16", *UNUSUAL_RULES]
    its = replay_of(starter, tmp_path / "its.json", *flags)
    pythons = replay_of(new_starter("python"), tmp_path / "pythons.json", *flags)
    assert hands_in(its) == hands_in(pythons)
    assert its["private"]["a"]["notes"][0]["text"].startswith("high cards: ")


@every_language
def test_it_passes_the_check_over_tcp_and_ignores_a_proxy(starter, tmp_path):
    arena("pack", starter, "--out", tmp_path / "bot.zip")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        env = {"https_proxy": proxy, "HTTPS_PROXY": proxy, "no_proxy": "", "NO_PROXY": ""}
        verdict = arena_json(
            "check", tmp_path / "bot.zip", "--no-sandbox", env=env, run=arena_process
        )
    assert verdict["passed"]
    assert verdict["warnings"] == []


@each(*STARTERS, in_every_run=("python", "go"))
@pytest.mark.usefixtures("sandbox")
@pytest.mark.slow
def test_its_archive_passes_the_check_in_the_sandbox(starter, tmp_path):
    arena("pack", starter, "--out", tmp_path / "bot.zip")
    assert arena_json("check", tmp_path / "bot.zip", "--sandbox")["passed"]


@every_language
@pytest.mark.usefixtures("sandbox")
def test_it_plays_within_the_rlimits_that_stand_in_for_cgroups(starter, monkeypatch):
    monkeypatch.setattr(bubblewrap, "find_hierarchies", Hierarchies)
    with UnpackedBots() as unpacked:
        verdict = validate(
            unpacked.program(str(starter)), bubblewrap.Bubblewrap(), Rules(), Clock()
        )
    assert (verdict.reason, verdict.passed) == ("", True)


@every_language
@pytest.mark.usefixtures("house_in_process")
def test_a_failing_strategy_is_an_error_and_no_crash(starter, language, edit_strategy):
    last_line, failure = FAILURES[language]
    edit_strategy(last_line, failure + last_line)
    faults = arena_json("play", starter, "house/random", "--pairs=1")["faults"]
    assert [fault["kind"] for fault in faults] == ["error", "error"]
    assert "no bid" in faults[0]["text"]


@each("javascript")
def test_a_bid_that_is_not_a_number_is_never_sent_as_nil(starter, edit_strategy):
    edit_strategy("return Math.max(1,", "return Math.max(NaN,")
    faults = arena_json("play", starter, "house/random", "--pairs=1")["faults"]
    assert "returned NaN" in faults[0]["text"]


@each("javascript")
def test_half_a_character_in_a_note_does_no_harm(starter, edit_strategy):
    edit_strategy("high cards: ", r"\ud83d")
    assert arena_json("check", starter)["passed"]


@every_language
def test_started_by_hand_it_says_what_starts_it(starter):
    with UnpackedBots() as unpacked:
        program = unpacked.program(str(starter))
        done = subprocess.run(
            command_line(program, Limits()),
            cwd=program.folder,
            env={name: value for name, value in os.environ.items() if name != "ARENA_ADDRESS"},
            capture_output=True,
            text=True,
            check=False,
        )
    assert done.returncode == 1
    assert "ARENA_ADDRESS is not set" in done.stderr
    assert "arena play" in done.stderr
