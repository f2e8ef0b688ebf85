"""Bots that take more than their share."""

import os
import signal

import psutil
import pytest

from spades_arena.cli.output import say_validation
from spades_arena.replays.faults import FaultKind
from spades_arena.sandbox.output import KEPT_BYTES


@pytest.fixture(params=["sandbox", "without_cgroups"])
def launcher(request):
    return request.getfixturevalue(request.param)


def test_forking_stops_at_the_limit(confined, bot, launcher):
    played = confined(bot("forks", launcher.limits.tasks + 10), launcher)
    assert played.fault.kind is FaultKind.ERROR
    assert "BlockingIOError" in played.error


def test_allocating_past_the_limit_is_a_crash_that_says_so(confined, bot, launcher):
    played = confined(bot("allocates", 600, 60), launcher)
    assert played.fault.kind is FaultKind.CRASH
    assert "was killed for using more than 512 MB of memory" in played.error


@pytest.mark.full
def test_a_bot_may_use_what_the_limits_allow(confined, bot, launcher):
    assert confined(bot("allocates", 300, 0.3), launcher).fault is None
    assert confined(bot("forks", 40), launcher).fault is None


def test_tmp_fills_up_at_its_limit(confined, unconfined, bot, tmp_path):
    played = confined(bot("fills_a_folder", "/tmp", 70))
    assert played.fault.kind is FaultKind.ERROR
    assert "No space left on device" in played.error
    unconfined(bot("fills_a_folder", tmp_path, 70))
    (tmp_path / "filling").unlink()


def test_a_detached_child_ends_with_its_sandbox(confined, bot, launcher):
    before = set(psutil.Process().children(recursive=True))
    played = confined(bot("leaves_a_child"), launcher)
    assert played.fault is None
    assert played.log.startswith("child: ")
    assert set(psutil.Process().children(recursive=True)) <= before


def test_a_detached_child_outlives_a_bot_with_no_sandbox(sandbox, unconfined, bot):
    child = int(unconfined(bot("leaves_a_child")).removeprefix("child: "))
    assert psutil.Process(child).ppid() == os.getpid()
    os.kill(child, signal.SIGKILL)
    assert os.WTERMSIG(os.waitpid(child, 0)[1]) == signal.SIGKILL


def test_a_flood_of_output_is_cut_and_prints_safely(confined, bot, capsys):
    played = confined(bot("floods"))
    assert played.fault is None
    assert played.log.startswith("the start\n")
    assert played.log.endswith("the end\n")
    assert f"[{200 * 2**20 + 18 - 2 * KEPT_BYTES:,} bytes left out]" in played.log
    say_validation("", played.log, ())
    shown = capsys.readouterr().out
    assert "\\x1b[2J" in shown
    assert shown.replace("\n", "").isprintable()
