from functools import partial

import pytest

from spades_arena.playing.referee.in_process import InProcessBot
from spades_arena.playing.referee.settings import MatchSettings
from spades_arena.sandbox.plain import PlainLauncher
from spades_arena.workbench.tuning import Range, Tuning
from spades_engine import Rules
from tests.arena.workbench.comparisons.cast import Counter
from tests.commands import arena, arena_json, write_bot

ONE_HAND = Rules(max_hands=1)


class Planted(Counter):
    """The further it is from x = 7 and y = 0.2, the more often it throws a hand away."""

    def __init__(self, x, y):
        super().__init__()
        self.folly = abs(x - 7) / 12 + abs(y - 0.2) / 3

    def bid(self, view):
        return 13 if view.rng.random() < self.folly else super().bid(view)


def planted(values):
    return (InProcessBot("planted", partial(Planted, **values)),) * 2


@pytest.mark.slow
def test_it_finds_a_planted_optimum():
    ranges = [Range("x", 0, 10, 2), Range("y", -1, 1, -0.7)]
    tuning = Tuning(planted, ranges, MatchSettings(24, ONE_HAND, "s"), PlainLauncher())
    *_, last = tuning.rounds(10, 8)
    assert last.best == {"x": pytest.approx(7, abs=1), "y": pytest.approx(0.2, abs=0.2)}


def test_every_value_is_within_its_range_and_of_its_defaults_type():
    whole, fraction = Range("n", 1, 3, 9), Range("f", 0.001, 0.002, 0.0)
    assert [repr(whole.value_at(share)) for share in (0, 0.3, 0.4, 0.7, 1)] == list("11233")
    assert [fraction.value_at(share) for share in (0, 0.1234, 1)] == [0.001, 0.00112, 0.002]
    assert (whole.share_of(whole.start), fraction.share_of(fraction.start)) == (1, 0)


@pytest.fixture
def bot(tmp_path):
    body = "def bid(self, view): return int(os.environ['ARENA_PARAM_TRICKS'])"
    folder = write_bot(tmp_path / "bot", body)
    (folder / "bot.toml").write_text('[params]\ntricks = 7\nrisk = 0.5\nmotto = "a"\n')
    return folder


@pytest.mark.slow
def test_the_command_confirms_its_best_on_fresh_deals(bot):
    small = ("--rounds", 2, "--candidates", 4, "--pairs", 12, "--set", "max_hands=1", "--seed", "t")
    report = arena_json("tune", bot, "--range", "tricks=2:7", *small, "--elo1", 200, "--cores", 2)
    assert report["start"] == {"tricks": 7}
    assert report["best"]["tricks"] < 7
    confirmation = report["confirmation"]
    assert (confirmation["verdict"], confirmation["seed"]) == ("stronger", "t/confirm")
    assert confirmation["teams"]["a"][0] == f"bot(tricks={report['best']['tricks']})"
    assert report["hands_played"] > confirmation["hands_played"]


@pytest.mark.parametrize(
    ("ranges", "cause"),
    [
        (["tricks=3"], "Write NAME=LOW:HIGH"),
        (["risk=0:1", "depth=1:2"], "has no parameter 'depth'"),
        (["tricks=3:3"], "LOW must be less than HIGH"),
        (["risk=0:inf"], "both finite"),
        (["tricks=1:2.5"], "tricks is a whole number"),
        (["motto=1:2"], "motto is not a number"),
        (["risk=0:1", "RISK=0:2"], "risk has two ranges"),
    ],
)
def test_a_wrong_range_is_refused_before_any_game(bot, ranges, cause):
    assert cause in arena("tune", bot, "--range", *ranges, "--no-sandbox", status=2).stderr
