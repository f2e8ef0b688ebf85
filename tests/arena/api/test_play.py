import subprocess
import sys
from functools import partial

import pytest

import spades_arena
from spades_arena import Replay, Sprt, UsageError, Verdict, compare, play, self_play, verify
from spades_arena.bots.house.players.random import RandomBot
from spades_engine import Rules
from tests.arena.api.replays import games_in
from tests.commands import arena

RULES = Rules(max_hands=2, blind_nil=True)
TERMS = {"pairs": 3, "rules": RULES, "seed": "library"}


class Bidder(RandomBot):
    def __init__(self, tricks=3):
        self.tricks = tricks

    def bid(self, view):
        return self.tricks


@pytest.mark.slow
def test_the_command_the_library_and_self_play_give_the_same_games(tmp_path):
    teams = "house/textbook+house/novice", "house/random"
    flags = ("--pairs", 3, "--set", "max_hands=2", "--set", "blind_nil=true", "--seed", "library")
    arena("play", *teams, *flags, "--out", tmp_path / "command.json")
    mixed = play(teams[0], RandomBot, **TERMS, out=tmp_path / "mixed.json")
    here = self_play(*teams, **TERMS, tables=1, out=str(tmp_path / "here.json.gz"))
    assert mixed.games == here.games
    assert games_in(tmp_path / "command.json") == games_in(tmp_path / "mixed.json")
    assert games_in(tmp_path / "command.json") == games_in(tmp_path / "here.json.gz")
    assert verify(Replay(tmp_path / "here.json.gz")).games == 6
    assert not Replay(tmp_path / "mixed.json").header.isolation["sandbox"]


@pytest.mark.slow
def test_self_play_loads_no_grpc_and_importing_the_package_loads_nothing():
    script = (
        "import sys, spades_arena\n"
        "assert [name for name in sys.modules if 'spades' in name] == ['spades_arena']\n"
        "spades_arena.self_play('house/random', pairs=1)\n"
        "assert not {'grpc', 'django'} & set(sys.modules)\n"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_team_may_be_two_bots_and_a_bot_may_be_given_arguments(tmp_path):
    seen = []
    team = partial(Bidder, 1), partial(Bidder, 2)
    result = self_play(team, Bidder, **TERMS, out=tmp_path / "r.json", on_game=seen.append)
    assert result.teams["a"] == ("Bidder", "Bidder")
    assert sorted(seen, key=lambda game: game.number) == result.games
    assert list(Replay(tmp_path / "r.json").game(1).hands[0].bids.values()) == [1, 3, 2, 3]


def test_an_exception_forfeits_a_game_and_keeps_its_traceback():
    result = self_play(lambda: 1 / 0, "house/random", pairs=1)
    assert [game.fault.kind for game in result.faults("a")] == ["error", "error"]
    assert "ZeroDivisionError" in result.private["a"]["errors"][0]["text"]


def test_classes_can_be_compared():
    found = compare(Bidder, partial(Bidder, 7), test=Sprt(0, 200), rules=RULES, seed="s", tables=2)
    assert (found.standing.verdict, found.replay) == (Verdict.STRONGER, None)
    assert len(found.match.games) == 2 * found.standing.pairs


@pytest.mark.parametrize(
    ("bot", "options", "message"),
    [
        (Bidder(), {}, r"pass the class: Bidder, not Bidder\(\)"),
        ("mybot/bot.py", {}, "cannot play in this process"),
        ("house/nobody", {}, "There is no house bot"),
        ((Bidder,) * 3, {}, "one bot or a tuple of two"),
        (Bidder, {"seed": 7}, 'write seed="7"'),
        (Bidder, {"pairs": 0}, "pairs must be a whole number"),
        (Bidder, {"out": "no/such/r.json"}, "does not exist"),
        (lambda: Bidder(), {"cores": 2}, "cannot be sent to other cores"),
    ],
)
def test_wrong_use_says_what_to_do(bot, options, message):
    with pytest.raises(UsageError, match=message):
        self_play(bot, **options)


def test_an_unknown_name_is_an_attribute_error():
    assert not hasattr(spades_arena, "play_math")
    assert set(spades_arena.__all__) <= set(dir(spades_arena))
