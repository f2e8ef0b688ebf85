"""Bots that waste time, and hosts that give them none."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from spades_arena.errors import HostError
from spades_arena.playing.referee.referee import welcome
from spades_arena.playing.referee.settings import Clock
from spades_arena.playing.referee.table import Table
from spades_arena.playing.streams.clocked_player import ClockedPlayer
from spades_arena.replays.faults import FaultKind
from spades_arena.replays.seeds import SeededDeals
from spades_engine import Rules, Seat
from spades_protocol.v1 import spades_pb2 as pb
from tests.arena.sandbox.seats import PATIENT, play_hand, settings

SHORT = Clock(reserve_ms=600)


@contextmanager
def greeted(launcher, program):
    """A player that has said hello, and the processes of its sandbox."""
    before = set(psutil.Process().children(recursive=True))
    with tempfile.TemporaryDirectory() as scratch:
        player = ClockedPlayer(program, launcher, PATIENT, Path(scratch))
        try:
            player.greet(welcome(settings(), Seat.NORTH, 0))
            yield player, set(psutil.Process().children(recursive=True)) - before
        finally:
            player.close()


def ask_for_a_bid(player, number, budget_ms):
    request = pb.Request(id=number, budget_ms=budget_ms)
    Table(Rules(), SeededDeals("gallery"), 1, "a").add_decision(request)
    return player.ask(request)


def cpu_of(processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def test_a_bot_that_never_connects_runs_out_of_time(confined, bot):
    played = confined(bot("never_connects"), startup=Clock(startup_ms=400))
    assert played.fault.kind is FaultKind.TIMEOUT
    assert "before saying hello" in played.error


def test_a_hang_forfeits_at_the_trick_where_it_happens(confined, bot):
    played = confined(bot("hangs_at_trick_9"), clock=Clock(reserve_ms=250))
    assert (played.fault.kind, played.fault.trick) == (FaultKind.TIMEOUT, 9)


@pytest.mark.parametrize("nap", [170, 0.02, 0.001])
def test_a_bot_that_keeps_sleeping_loses(confined, bot, nap):
    played = confined(bot("sleeps", 100_000, nap), clock=Clock(reserve_ms=250))
    assert played.fault.kind is FaultKind.TIMEOUT
    assert "drained its whole reserve of 250 ms. It was asleep or waiting for" in played.error


@pytest.mark.parametrize("launcher", ["sandbox", "without_cgroups"])
def test_sleeps_that_each_fit_the_allowance_drain_the_reserve(bot, launcher, request):
    seats = {Seat.NORTH: bot("dawdles")}
    played = play_hand(request.getfixturevalue(launcher), seats, Clock(10, reserve_ms=500))
    assert "Earlier requests that went over their budget had drained its reserve" in played.error


@contextmanager
def sharing_a_processor(processes):
    """With three loops, each of which lasts half a minute at most."""
    loop = "import time\nwhile time.process_time() < 30: pass"
    rivals = [subprocess.Popen([sys.executable, "-c", loop], start_new_session=True) for _ in "abc"]
    try:
        for process in (*processes, *rivals):
            os.sched_setaffinity(process.pid, {min(os.sched_getaffinity(0))})
        yield
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()


@contextmanager
def throttled(processes):
    """To a fifth of a processor."""
    parent = Path("/sys/fs/cgroup/cpu")
    if not os.access(parent / "cpu.cfs_quota_us", os.W_OK):
        pytest.skip("It needs the right to make a group under cgroup v1's cpu controller.")
    group = Path(tempfile.mkdtemp(dir=parent))
    try:
        (group / "cpu.cfs_quota_us").write_text("20000")
        for process in processes:
            (group / "cgroup.procs").write_text(str(process.pid))
        yield
    finally:
        for pid in (group / "cgroup.procs").read_text().split():
            (parent / "cgroup.procs").write_text(pid)
        group.rmdir()


@pytest.mark.slow
@pytest.mark.parametrize("hardship", [sharing_a_processor, throttled])
@pytest.mark.parametrize("where", ["itself", "threads", "children"])
def test_time_that_the_host_withholds_is_not_charged(sandbox, bot, hardship, where):
    with greeted(sandbox, bot("thinks_briefly", where)) as (player, processes), hardship(processes):
        _, charged = ask_for_a_bid(player, 1, 60_000)
    assert 0.3 <= charged < 0.5


@pytest.mark.parametrize("launcher", ["sandbox", "without_cgroups"])
def test_thinking_past_the_allowance_loses(confined, bot, launcher, request):
    played = confined(bot("thinks_for_ever"), request.getfixturevalue(launcher), clock=SHORT)
    assert played.fault.kind is FaultKind.TIMEOUT
    assert "budget of 50 ms of CPU time, and drained its whole reserve of 600 ms" in played.error


def test_spinning_threads_cost_the_other_seats_nothing(confined, bot):
    quiet, beside_a_spinner = confined(bot("honest")), confined(bot("spins_off_turn"))
    assert beside_a_spinner.fault is None
    assert beside_a_spinner.opponents_cpu < 3 * quiet.opponents_cpu + 0.1


@pytest.mark.parametrize("launcher", ["sandbox", "without_cgroups"])
@pytest.mark.parametrize("name", ["spins_off_turn", "slips_the_freezer"])
def test_nothing_of_a_bot_runs_off_its_turn(bot, name, launcher, request):
    before = set(psutil.Process().children(recursive=True))
    with greeted(request.getfixturevalue(launcher), bot(name)) as (player, _):
        ask_for_a_bid(player, 1, 60_000)
        processes = set(psutil.Process().children(recursive=True)) - before
        used = cpu_of(processes)
        time.sleep(0.6)
        assert cpu_of(processes) - used < 0.1


@pytest.mark.full
def test_a_starved_bot_is_the_hosts_failure_and_not_a_loss(sandbox, bot):
    """The bot gets only what is left of one processor by a loop that lasts a minute at most."""
    core = {min(os.sched_getaffinity(0))}
    loop = "import time\nprint(flush=True)\nwhile time.process_time() < 60: pass"
    with (
        greeted(sandbox, bot("thinks_for_ever")) as (player, processes),
        subprocess.Popen(
            [sys.executable, "-c", loop], stdout=subprocess.PIPE, start_new_session=True
        ) as rival,
    ):
        threads = [thread.id for process in processes for thread in process.threads()]
        try:
            os.sched_setaffinity(rival.pid, core)
            rival.stdout.readline()
            for thread in threads:
                os.sched_setaffinity(thread, core)
                os.sched_setscheduler(thread, os.SCHED_IDLE, os.sched_param(0))
            for process in processes:
                time.sleep(0.15)  # An ordinary user may make ten such changes a second.
                with suppress(OSError):  # Some kernels share a processor by session first.
                    Path(f"/proc/{process.pid}/autogroup").write_text("19")
            with pytest.raises(HostError, match="too busy"):
                ask_for_a_bid(player, 1, 150)
        finally:
            rival.kill()
            for thread in threads:
                with suppress(OSError):
                    os.sched_setscheduler(thread, os.SCHED_OTHER, os.sched_param(0))


@pytest.mark.full
def test_a_bot_frozen_for_over_70_seconds_by_a_hanging_opponent_plays_on(sandbox, bot):
    with greeted(sandbox, bot("honest")) as (innocent, _):
        ask_for_a_bid(innocent, 1, 2000)
        seats = {Seat.NORTH: bot("hangs_at_trick_9"), Seat.EAST: bot("honest")}
        played = play_hand(sandbox, seats, Clock(reserve_ms=75_000))
        reply, _ = ask_for_a_bid(innocent, 2, 2000)
    assert (played.fault.kind, played.fault.seat) == (FaultKind.TIMEOUT, Seat.NORTH)
    assert "It was asleep or waiting" in played.error
    assert played.opponents_text == {}
    assert reply.answers[0].bid == 3
