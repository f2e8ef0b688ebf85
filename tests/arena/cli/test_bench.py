"""That the benchmarks measure what they say. No speed is asserted here."""

from importlib.util import find_spec
from itertools import count
from random import Random

import pytest

from spades_arena.cli.bench import rates
from spades_arena.cli.bench.measures import Measure, Target
from spades_arena.cli.bench.pair_savings import variance_ratio
from spades_arena.playing.referee.settings import MatchSettings
from spades_arena.sandbox.plain import PlainLauncher
from spades_engine import Rules
from tests.commands import arena, arena_json
from tests.needs import require


@pytest.mark.full
def test_a_quick_run_gives_every_measure_and_judges_none(sandbox):
    require(find_spec("pyspiel"), "the Python package open-spiel")
    report = arena_json("bench", "--quick", "--cpu-time")
    measures = {each["name"]: each for each in report["measures"]}
    names = "engine match replay one-table play ladder verdict help memory rl pairs"
    assert list(measures) == names.split()
    assert all(each["value"] > 0 and each["met"] is None for each in measures.values())
    assert measures["replay"]["figures"]["hands"] == 32 * 2 * 2
    assert report["isolation"]["sandbox"]


def test_a_named_measure_is_the_only_one_taken():
    (measure,) = arena_json("bench", "engine", "--quick", "--no-sandbox")["measures"]
    assert (measure["name"], measure["met"]) == ("engine", None)
    assert measure["value"] > 0


def test_an_unknown_name_lists_the_known():
    assert "They are: engine, match" in arena("bench", "engin", status=2).stderr


@pytest.mark.parametrize(
    ("target", "value", "met"),
    [
        (Target.at_least_one_in(12), 1 / 11, True),
        (Target.at_least_one_in(12), 1 / 13, False),
        (Target.at_most(3), 2.9, True),
        (Target.at_most(3), 3.1, False),
        (Target.at_most(3), None, None),
    ],
)
def test_a_target_is_met_or_missed(target, value, met):
    assert Measure("", value, target, "", {}).met is met


def test_the_yardsticks_time_is_not_charged_to_the_match(monkeypatch, tmp_path):
    now = [0.0]

    def slow_hand():
        now[0] += 2

    def clock():
        now[0] += 1 / 1024
        return now[0]

    yardsticks = dict.fromkeys(("openspiel", "openspiel_shuffled"), slow_hand)
    monkeypatch.setattr(rates, "in_openspiel", lambda: yardsticks)
    settings = MatchSettings(1, Rules(max_hands=1))
    measure, hands = rates.match_rate("", settings, None, PlainLauncher(), tmp_path / "r", clock)
    assert hands == 2
    assert measure.figures["openspiel"] == pytest.approx(0.5, rel=0.001)
    assert measure.figures["arena"] > 100


def test_without_openspiel_the_rate_stands_alone(monkeypatch):
    monkeypatch.setattr(rates, "in_openspiel", dict)
    measure = rates.engine_rate(500, count().__next__)
    assert (measure.summary, measure.met) == ("250 hands a second", None)


@pytest.mark.parametrize("mirrored", [0, 0.6, 1])
def test_pairs_save_as_many_games_as_mirror_each_other(mirrored):
    rng = Random(1)
    firsts = [rng.choice((0, 2)) for _ in range(2000)]
    seconds = [2 - won if rng.random() < mirrored else rng.choice((0, 2)) for won in firsts]
    ratio, low, high = variance_ratio(firsts, seconds)
    assert ratio == pytest.approx(1 - mirrored, abs=0.06)
    assert low <= ratio <= high < low + 0.12
