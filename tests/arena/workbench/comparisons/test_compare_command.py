import json
import os
import re
import shlex

import pytest

from spades_arena import Replay, verify
from spades_arena.replays.swings import swings
from spades_arena.workbench.comparisons.comparison import new_replay_path
from tests.arena.api.ctrl_c import interrupted
from tests.commands import arena, arena_json, write_bot
from tests.sizes import slow

QUICK = ("--set", "max_hands=1", "--seed", "compare", "--no-sandbox", "--cores", 1)
WIDE = ("--elo1", 150)
PAIRS = ("--method", "pairs")


@pytest.mark.slow
@pytest.mark.usefixtures("house_in_process")
@pytest.mark.parametrize("method", ["hands", "pairs"])
def test_a_better_bot_is_stronger_at_the_same_pair_on_any_number_of_cores(tmp_path, method):
    bots = "house/textbook", "house/random", "--method", method
    one = arena_json("compare", *bots, *QUICK, *WIDE, "--tables", 3)
    two = arena_json("compare", *bots, *QUICK, *WIDE, "--cores", 2, "--out", tmp_path / "r.json")
    assert one["verdict"] == "stronger"
    assert one["evidence"]["llr"] >= one["evidence"]["upper"]
    assert one["elo"]["low"] < one["elo"]["difference"] < one["elo"]["high"]
    for key in ("verdict", "pairs", "wins", "elo", "evidence", "worst_deals"):
        assert one[key] == two[key]
    assert verify(Replay(tmp_path / "r.json")).games == 2 * two["pairs"]


@pytest.mark.usefixtures("house_in_process")
def test_a_worse_bot_is_not_stronger_and_is_shown_where_it_lost_most():
    said = arena("compare", "house/random", "house/textbook", *QUICK, *WIDE, *PAIRS)
    assert "Verdict:  not-stronger." in said.stdout
    assert "evidence" in said.stderr
    listed = [shlex.split(line) for line in said.stdout.splitlines() if "replay view" in line]
    worst = sorted(swings(Replay(listed[0][4]).games()), key=lambda swing: swing.points)[:5]
    assert [(int(words[0]), int(words[6]), int(words[8])) for words in listed] == [
        (swing.points, swing.games[0], swing.hand) for swing in worst
    ]


@pytest.mark.usefixtures("house_in_process")
def test_identical_bots_are_told_apart_from_an_improvement():
    report = arena_json("compare", "house/textbook", "house/textbook", *QUICK, *PAIRS)
    assert (report["verdict"], report["pair_outcomes"]) == ("not-stronger", [0, 0, 57, 0, 0])
    assert report["elo"]["low"] < 0 == report["elo"]["difference"]
    assert report["worst_deals"] == []


def test_it_is_undecided_at_the_limit_and_no_process_met_a_deal_twice(tmp_path):
    bot = write_bot(
        tmp_path / "witness",
        "def bid(self, view): view.note(os.getpid()); return 3",
    )
    report = arena_json("compare", bot, bot, *QUICK, "--max-pairs", 5, "--tables", 2)
    assert (report["verdict"], report["pairs"]) == ("undecided", 5)
    private = Replay(report["replay"]).private
    notes = private.a.notes + private.b.notes
    assert len({(note.text, (note.game + 1) // 2) for note in notes}) == len(notes) == 40


@pytest.mark.usefixtures("house_in_process")
@pytest.mark.parametrize("how", [(), slow(PAIRS), slow(("--against", "house/novice"))], ids=str)
def test_a_bot_that_keeps_crashing_is_not_stronger_and_its_output_is_shown(tmp_path, how):
    bot = write_bot(tmp_path / "frail", "def bid(self, view): print('ouch'); os._exit(3)")
    report = arena_json("compare", bot, "house/random", *QUICK, "--tables", 2, *how)
    assert (report["verdict"], report["disqualified"]) == ("not-stronger", "a")
    played = report["against"][0]["new"] if "--against" in how else report
    assert "ouch" in played["faults"][0]["text"]


@pytest.mark.slow
def test_play_and_compare_both_count_four_pairs_hit_by_one_crash_at_their_mean(tmp_path):
    """The crash costs the four first games. Of the second games, it loses only the first pair's."""
    frail = write_bot(
        tmp_path / "frail",
        """
        def bid(self, view):
            if view.game_number == 1: os._exit(3)
            if view.game_number == 2: raise ValueError
            return 1
        """,
    )
    reckless = write_bot(tmp_path / "reckless", "def bid(self, view): return 13")
    played = arena_json("play", frail, reckless, *QUICK, "--pairs", 4)
    compared = arena_json("compare", frail, reckless, *QUICK, *PAIRS, "--max-pairs", 4)
    for report in (played, compared):
        lost = {fault["game"]: fault["kind"] for fault in report["faults"]}
        assert lost == {1: "crash", 3: "crash", 5: "crash", 7: "crash", 2: "error"}
        assert (report["wins"], report["pair_outcomes"]) == ({"a": 3, "b": 5}, [0, 0, 1, 0, 0])
    assert played["elo"] == compared["elo"]


@pytest.mark.full
def test_ctrl_c_prints_what_is_known(sandbox):
    endless = ("--elo0", -0.1, "--elo1", 0.1, "--max-pairs", 10**6, "--set", "max_hands=1")
    with interrupted(
        "compare", "house/random", "house/random", *endless, "--cores", 2, "--json"
    ) as process:
        assert "evidence" in process.stderr.readline()
    report = json.loads(process.said)
    assert (report["verdict"], report["interrupted"]) == ("undecided", True)
    assert verify(Replay(report["replay"])).games == 2 * report["pairs"] > 0


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--elo0", 30), "elo0 must be less than elo1"),
        (("--out", "no/r.json"), "does not exist"),
        (("house/novice",), "house/novice is one bot too many"),
        (("--against", "house/novice", "--out", __file__), "the name of a folder"),
    ],
)
def test_wrong_use_is_refused_before_any_game(flags, message):
    assert message in arena("compare", "house/random", "house/random", *flags, status=2).stderr


def test_the_cache_keeps_only_the_latest_five_replays(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    for age in range(8):
        (path := new_replay_path()).touch()
        os.utime(path, (age, age))
    assert sorted(each.stat().st_mtime for each in path.parent.iterdir()) == [3, 4, 5, 6, 7]


@pytest.mark.slow
@pytest.mark.usefixtures("house_in_process")
def test_it_ends_with_the_sources_and_with_hands_that_the_viewer_opens(tmp_path):
    flags = ("--set", "max_hands=3", "--max-pairs", 6, "--out", tmp_path / "r.json")
    said = arena("compare", "house/novice", "house/textbook", *QUICK, *flags).stdout
    assert re.search(r"^bids +[-+]\d+ +\+/- \d+ +\d+$", said, re.MULTILINE)
    words = next(shlex.split(line) for line in said.splitlines() if "replay view" in line)
    arena(*words[3:], "--out", tmp_path / "page.html")
    assert "first game's score" in arena("replay", "show", tmp_path / "r.json").stdout


@pytest.mark.usefixtures("house_in_process")
@pytest.mark.parametrize("method", ["hands", "pairs"])
def test_both_bots_play_a_field_on_the_same_deals(tmp_path, method):
    field = ("--against", "house/novice", "house/random", "--method", method, "--max-pairs", 2)
    command = ("compare", "house/textbook", "house/random", *QUICK, *field, "--out", tmp_path / "f")
    report = arena_json(*command, "--set", "max_hands=2")
    assert [each["team"][0] for each in report["against"]] == ["house/novice@1", "house/random@1"]
    assert report["hands_played"] == 2 * 2 * 4 * 2
    deals = []
    for each in report["against"]:
        replays = [Replay(each[bot]["replay"]) for bot in ("new", "old")]
        assert [verify(replay).games for replay in replays] == [4, 4]
        new, old = ([game.hands[1].deal for game in replay.games()] for replay in replays)
        assert new == old
        deals.append(new)
    assert deals[0] != deals[1]
    assert re.search(r"^house/novice@1 +[-+]\d+ +[-+]\d+ ", arena(*command).stdout, re.MULTILINE)


@pytest.mark.slow
@pytest.mark.usefixtures("house_in_process")
def test_an_opponent_that_keeps_crashing_is_named_and_gives_no_verdict(tmp_path):
    frail = write_bot(tmp_path / "frail", "def bid(self, view): os._exit(3)")
    bots = ("house/textbook", "house/random", "--against", frail)
    assert "frail crashed, timed out" in arena("compare", *bots, *QUICK, status=1).stderr
