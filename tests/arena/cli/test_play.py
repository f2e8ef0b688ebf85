import gzip
import json
import os
import re
import subprocess
from contextlib import suppress

import pytest

from spades_engine import Rules
from tests.commands import ARENA, arena, arena_json, write_bot
from tests.needs import require

ONE_HAND = ("--pairs", "1", "--set", "max_hands=1", "--no-sandbox")
pytestmark = pytest.mark.xdist_group("first-match")


def on_a_terminal(*arguments, cwd):
    """What the command printed as its result, and what it drew on the terminal meanwhile."""
    require(hasattr(os, "openpty"), "pseudo-terminals")
    screen, terminal = os.openpty()
    with subprocess.Popen(
        [*ARENA, *arguments],
        cwd=cwd,
        env=os.environ | {"TERM": "xterm", "COLUMNS": "100"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=terminal,
        text=True,
    ) as command:
        os.close(terminal)
        drawn = b""
        with suppress(OSError):  # How Linux says that the other end has closed.
            while chunk := os.read(screen, 65536):
                drawn += chunk
        os.close(screen)
        result = command.stdout.read()
    assert command.returncode == 0, drawn
    return result, re.sub(r"\x1b\[[\d;?]*\w", "", drawn.decode())


def games_in(path):
    return [game | {"cpu_us": []} for game in json.loads(path.read_bytes())["games"]]


@pytest.fixture(scope="module")
def first_match(tmp_path_factory):
    """A new user's first two commands."""
    folder = tmp_path_factory.mktemp("first")
    assert "arena play mybot house/textbook" in arena("new", "mybot", cwd=folder).stdout
    play = ("play", "mybot", "house/textbook", "--pairs", "2", "--out", "first.json")
    return folder, *on_a_terminal(*play, cwd=folder)


@pytest.mark.slow
def test_a_terminal_shows_progress_and_then_the_result(first_match):
    _, result, drawn = first_match
    won, lost = re.match(r"mybot (\d) - (\d) house/textbook@1 \(4 games\)\n", result).groups()
    assert "0/4 games" in drawn
    assert f"4/4 games  {won} to {lost}" in drawn
    assert re.search(r"Elo: +[+-]\d+ for mybot \(95%: [+-]\d+ to [+-]\d+\)", result)
    assert "Replay: first.json" in result
    gaps = re.findall(r"\n  (\w+) +([+-][\d.]+)  \([+-][\d.]+ to [+-][\d.]+\)", result)
    assert [source for source, _ in gaps] == ["contracts", "sets", "nils", "bags", "total"]
    hands = [hand for game in games_in(first_match[0] / "first.json") for hand in _of_team_a(game)]
    assert float(gaps[-1][1]) == pytest.approx(sum(hands) / len(hands), abs=0.051)


def _of_team_a(game):
    sign = 1 if game["north_south"] == "a" else -1
    return [sign * (h["score"]["NS"]["points"] - h["score"]["EW"]["points"]) for h in game["hands"]]


def test_the_saved_replay_verifies_and_names_no_path(first_match):
    folder, _, _ = first_match
    assert arena_json("replay", "verify", folder / "first.json")["games"] == 4
    text = (folder / "first.json").read_text()
    assert str(folder) not in text
    assert set(json.loads(text)) >= {"clock", "tables", "arena_version", "match_id", "hashes"}


@pytest.mark.slow
@pytest.mark.usefixtures("house_in_process")
def test_the_printed_seed_plays_the_match_again_at_another_number_of_tables(first_match):
    folder, result, _ = first_match
    flags = ("--seed", re.search(r"Seed: +(\S+)", result)[1], "--tables", 1, "--pairs", 2)
    again = arena(
        "play", "mybot", "house/textbook", *flags, "--no-sandbox", "--out", "again.json", cwd=folder
    )
    assert games_in(folder / "again.json") == games_in(folder / "first.json")
    assert again.stderr == ""


def test_rules_and_a_mixed_team_reach_the_seats_the_report_and_the_replay(tmp_path):
    talk = "def bid(self, view): print(view.rules.revoke, view.rules.target); return 2"
    team, out = f"house/novice+{write_bot(tmp_path / 'talker', talk)}", tmp_path / "match.json.gz"
    flags = ("--rules", "classic", "--set", "target=120", "--set", "low-club-opening=yes")
    report = arena_json("play", team, "house/random", *flags, *ONE_HAND, "--out", out)
    match = json.loads(gzip.decompress(out.read_bytes()))
    changes = {"target": 120, "low_club_opening": True, "max_hands": 1}
    assert report["rules"] == match["rules"] == Rules.named("classic").as_dict() | changes
    assert report["teams"]["a"] == match["teams"]["a"] == ["house/novice@1", "talker"]
    assert (report["games"], report["faults"], report["seed"]) == (2, [], match["seed"])
    notes = [(note["seat"], note["text"]) for note in match["private"]["a"]["notes"]]
    assert notes == [("S", "no-score 120"), ("W", "no-score 120")]


@pytest.mark.usefixtures("house_in_process")
def test_a_fault_shows_its_traceback_once_and_logs_come_by_seat_made_safe(tmp_path):
    body = """
        def bid(self, view):
            print("I am", view.seat, "\\x1b[2J")
            return 3
        def play(self, view):
            return {}["\\x1b"]
    """
    bot = write_bot(tmp_path / "buggy", body)
    done = arena("play", bot, "house/random", *ONE_HAND, "--logs")
    assert done.stdout.startswith("buggy forfeited 2 of 2 games (2 error).\n  Game 1, hand 1,")
    assert done.stdout.count("Traceback") == 1
    assert re.search(r'File "bot\.py", line \d+, in play\n +return \{\}', done.stdout)
    assert "buggy 0 - 2 house/random@1" in done.stdout
    assert sorted(done.stderr.splitlines()) == [f"[{s} a] I am {s} \\x1b[2J" for s in "ENSW"]
