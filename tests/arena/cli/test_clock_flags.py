"""The clock, given as flags."""

import pytest

from spades_arena.replays.replay import Replay
from tests.commands import arena

BOTS = ("house/random", "house/novice")


@pytest.mark.parametrize("command", ["play", "compare", "tournament"])
def test_the_flags_set_the_clock_that_the_replay_records(house_in_process, tmp_path, command):
    size = "--max-pairs=1" if command == "compare" else "--pairs=1"
    clock = ("--decision-ms=70", "--reserve-ms=0", "--startup-ms=9000")
    out = tmp_path / "played"
    arena(command, *BOTS, size, "--cores=1", "--set=max_hands=1", *clock, "--out", out)
    recorded = Replay(next(out.iterdir()) if out.is_dir() else out).header.clock
    assert recorded == {"decision_ms": 70, "reserve_ms": 0, "startup_ms": 9000}


def test_an_impossible_clock_is_wrong_use():
    said = arena("play", *BOTS, "--decision-ms=0", status=2).stderr
    assert "decision_ms must be a whole number from 1" in said
