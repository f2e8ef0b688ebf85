"""The local commands as macOS and Windows run them: over TCP, with nothing that only Unix has."""

import json
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from tests.commands import arena_process, write_bot

BLOCKED = {"PYTHONPATH": str(Path(__file__).with_name("without_unix"))}


@pytest.fixture
def run(tmp_path):
    return partial(arena_process, env=BLOCKED, cwd=tmp_path)


def test_the_modules_are_blocked():
    done = subprocess.run([sys.executable, "-c", "import fcntl"], env=BLOCKED, capture_output=True)
    assert b"ModuleNotFoundError" in done.stderr


@pytest.mark.full
def test_an_author_gets_from_a_starter_to_an_archive(run):
    run("new", "my bot")
    run("pack", "my bot")
    done = run("check", "my bot.zip")
    assert done.stdout.endswith("Passed.\n")
    assert "No sandbox, so bots run with your own rights" in done.stderr


@pytest.mark.slow
def test_a_match_is_played_over_tcp_and_read_back(run, tmp_path):
    write_bot(tmp_path / "bot", before="print(os.environ['ARENA_ADDRESS'], hasattr(os, 'fork'))")
    run("play", "bot", "house/novice", "--pairs=1", "--set=max_hands=1", "--out=match.json")
    replay = json.loads((tmp_path / "match.json").read_text())
    address, has_fork = replay["private"]["a"]["logs"][0]["text"].split()
    assert (address.rpartition(":")[0], has_fork) == ("127.0.0.1", "False")
    assert not replay["isolation"]["sandbox"]
    assert [game["result"]["reason"] for game in replay["games"]] == ["max-hands"] * 2

    for reader in ("show", "verify", "review"):
        run("replay", reader, "match.json")
    run("replay", "view", "match.json", "--out=match.html")
    run("debug", "match.json", "bot", "--game=1")


@pytest.mark.full
def test_a_comparison_runs_on_several_cores(run):
    flags = ["--cores=2", "--tables=4", "--set=max_hands=2", "--seed=1", "--elo1=200"]
    assert "stronger" in run("compare", "house/textbook", "house/random", *flags).stdout


def test_a_crash_is_reported_with_its_status(run, tmp_path):
    bot = write_bot(tmp_path, "def play(self, view): os._exit(3)")
    assert "exited with status 3" in run("check", bot, status=1).stdout


@pytest.mark.parametrize("command", ["doctor", "check house/random --sandbox"])
def test_asking_for_a_sandbox_is_told_what_it_needs(run, command):
    done = run(*command.split(), status=1)
    assert "The sandbox needs Linux." in done.stdout + done.stderr
