import shlex

import pytest

from spades_arena import Replay, decisions, self_play
from spades_arena.bots.house.players.random import RandomBot
from spades_arena.sandbox.program import Program
from spades_arena.workbench.debugger.selection import guess_team
from spades_engine import Phase, Rules
from tests.arena.workbench.debugger.cast import REMEMBERS
from tests.commands import arena, arena_json, write_bot

pytestmark = pytest.mark.xdist_group("debugger")


@pytest.mark.slow
def test_a_deterministic_bot_changes_none_of_its_own_replay_though_it_remembers(recorded):
    replay, bot, result = recorded
    report = arena_json("debug", replay, bot)
    assert (report["decisions"], report["changed"]) == (result.decisions["b"], 0)


@pytest.mark.slow
def test_only_the_decisions_that_changed_are_listed_in_the_order_of_play(recorded, tmp_path):
    replay, _, result = recorded
    bolder = write_bot(tmp_path / "x", REMEMBERS.replace("1 + self.hands_seen", "2"))
    report = arena_json("debug", replay, bolder, "--team", "b")
    expected = [
        (d.view.game_number, d.view.hand_number, str(d.view.seat), d.move, 2)
        for d in decisions(replay, team="b")
        if d.view.phase is Phase.BID and d.move != 2
    ]
    assert (report["decisions"], report["changed"]) == (result.decisions["b"], len(expected))
    assert expected == [
        (c["game"], c["hand"], c["seat"], c["old"]["move"], c["new"]["move"])
        for c in report["changes"]
    ]


def test_the_list_ends_with_a_command_that_shows_the_first_change(recorded, tmp_path):
    bot = write_bot(tmp_path / "a b", "def bid(self, view): return 1 / 0")
    said = arena("debug", recorded[0], bot, "--game", 2, "--trick", 0, "--seat", "n").stdout
    assert "3 of 6 decisions changed." in said
    assert said.count("ZeroDivisionError") == 3
    shown = arena(*shlex.split(said.rpartition("See the first: arena ")[2])).stdout
    assert "Old: look\nNew: look (the same)" in shown
    assert "Old: 1\nNew: error (changed)\n    Traceback" in shown


@pytest.mark.slow
def test_the_bot_is_found_on_either_team_of_several_replays(tmp_path):
    teams = ["house/novice", "house/random"]
    counts = []
    for name, team in (("first.json", "a"), ("second.json.gz", "b")):
        result = self_play(*teams, pairs=1, rules=Rules(max_hands=1), out=tmp_path / name)
        counts.append(result.decisions[team])
        teams.reverse()
    report = arena_json("debug", *sorted(tmp_path.iterdir()), "house/novice", "--no-sandbox")
    assert (report["decisions"], report["changed"]) == (sum(counts), 0)


@pytest.mark.parametrize(
    ("a", "b", "team"),
    [
        ("bob/other@2", "ada/finesse@3", "b"),
        ("house/random@1", "ada/renamed@1", "b"),
        ("bob/finesse@1", "ada/finesse@3", None),
    ],
)
def test_a_servers_labels_tell_whose_decisions_to_ask(a, b, team, tmp_path):
    out = tmp_path / "r.json"
    self_play(RandomBot, "house/random", pairs=1, rules=Rules(max_hands=1), out=out)
    out.write_text(out.read_text().replace("house/random@1", b).replace("RandomBot", a))
    assert guess_team(Replay(out), [Program("finesse", tmp_path, (), "")]) == team


def test_a_crash_ends_the_list_and_names_the_decision_that_causes_it(recorded, tmp_path):
    bot = write_bot(
        tmp_path / "frail",
        """
        def bid(self, view):
            if (view.game_number, view.hand_number) == (4, 2):
                print("last words")
                os._exit(7)
            return 3
        """,
    )
    crash = arena_json("debug", recorded[0], bot, "--team", "b", "--trick", 0, status=1)["crash"]
    assert crash["culprit"] == {"game": 4, "hand": 2, "trick": 0, "seat": "N"}
    assert "exited with status 7" in crash["text"]
    assert "last words" in crash["text"]


def test_a_bot_that_does_not_start_is_an_error_with_its_output(recorded, tmp_path):
    bot = write_bot(tmp_path / "broken", before="import missing_module")
    said = arena("debug", recorded[0], bot, status=1).stderr
    assert "before saying hello" in said
    assert "missing_module" in said


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--game", 7), "has games 1 to 6"),
        (("--game", 1, "--hand", 4), "has hands 1 to 3"),
        (("--seat", "Q"), "is not a seat"),
        (("--game", 1, "--seat", "N", "--team", "b"), "North is team a"),
        (("--fault", "--trick", 1), "--fault finds the place itself"),
        (("--port", 5000), "--port needs --wait"),
        (("other.json",), "then a bot"),
    ],
)
def test_wrong_use_says_what_is_wrong(recorded, flags, message):
    assert message in arena("debug", *recorded[:2], *flags, status=2).stderr
