import re

import pytest

from spades_arena import Clock, Replay, play
from spades_arena.bots.house.players.random import RandomBot
from spades_engine import Rules
from tests.commands import arena, arena_json, write_bot

pytestmark = pytest.mark.xdist_group("debugger")


def lose_with(body, folder, pairs=1, **options):
    bot, replay = write_bot(folder / "faulty", body), folder / "match.json"
    rules = Rules(max_hands=2)
    play(bot, RandomBot, pairs=pairs, rules=rules, seed="f", sandbox=False, out=replay, **options)
    return replay, bot


@pytest.fixture(scope="module")
def mended(tmp_path_factory):
    return write_bot(tmp_path_factory.mktemp("mended"))


@pytest.mark.slow
def test_it_goes_to_the_decision_that_raised_and_shows_the_fix(tmp_path, mended):
    body = "def bid(self, view): return 3 if view.hand_number == 1 else {}['oops']"
    replay, bot = lose_with(body, tmp_path)
    said = arena("debug", replay, bot, "--fault").stdout
    assert "Game 1, hand 2, trick 0" in said
    assert "New: error (the same)" in said
    assert said.count("KeyError: 'oops'") == 2

    (answer,) = arena_json("debug", replay, mended, "--fault", "--game", 2)["answers"]
    assert (answer["game"], answer["old"]["fault"], answer["new"]["move"]) == (2, "error", 3)
    assert arena_json("debug", replay, bot, "--game", 1)["changed"] == 0
    beyond = ("--game", 1, "--hand", 2, "--trick", 5, "--seat", "N")
    assert "Use --fault" in arena("debug", replay, bot, *beyond, status=2).stderr


def test_an_illegal_move_is_explained_again(tmp_path):
    replay, bot = lose_with("def play(self, view): return view.unseen_cards[0]", tmp_path)
    (answer,) = arena_json("debug", replay, bot, "--fault")["answers"]
    assert answer["new"] == answer["old"]
    assert "does not hold it" in answer["new"]["error"]


@pytest.mark.slow
def test_a_crash_brings_back_the_list_that_was_pending_and_finds_its_cause(tmp_path, mended):
    body = """
    @classmethod
    def decide_all(cls, bots, views):
        if any(v.game_number == 7 and v.trick_number >= 3 for v in views):
            print("pending", [v.game_number for v in views])
            os._exit(1)
        return [bot.decide(view) for bot, view in zip(bots, views)]
    """
    replay, bot = lose_with(body, tmp_path, pairs=10)
    pending = re.search(r"pending \[.*\]", Replay(replay).private.a.errors[0].text)[0]
    forfeited = [game.number for game in Replay(replay).games() if game.fault]

    again = arena_json("debug", replay, bot, "--fault")
    games = [answer["game"] for answer in again["answers"]]
    assert pending == f"pending {games}"
    assert pending in again["crash"]["text"]
    assert 1 < len(games) < len(forfeited)
    assert (again["changed"], again["crash"]["culprit"]["game"]) == (0, 7)
    assert "The bot is lost on this decision" in arena("debug", replay, bot, "--fault").stdout

    said = arena("debug", replay, mended, "--fault").stdout
    assert f"{len(games)} of {len(games)} decisions changed." in said
    assert arena_json("debug", replay, bot, "--no-sandbox")["changed"] == 0


def test_a_decision_that_timed_out_is_given_all_the_time_it_wants(tmp_path):
    body = """
    def bid(self, view):
        until = time.process_time() + 0.3
        while time.process_time() < until: pass
        return 4
    """
    replay, bot = lose_with(body, tmp_path, clock=Clock(50, 50))
    said = arena("debug", replay, bot, "--fault").stdout
    assert "Old: timeout" in said
    assert "New: 4 (changed)" in said
    assert "The clock grants 50 ms" in said


def test_a_replay_without_a_fault_says_so(recorded):
    assert "There is no fault" in arena("debug", *recorded[:2], "--fault", status=1).stderr
