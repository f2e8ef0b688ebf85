import tempfile
from functools import partial

import psutil
import pytest

from spades_arena.sandbox import bubblewrap
from spades_arena.sandbox.hierarchies import Hierarchies
from spades_arena.sandbox.plain import PlainLauncher
from spades_engine import Seat
from tests.arena.sandbox.seats import exhibit, own_groups, play_hand


@pytest.fixture(autouse=True)
def nothing_is_left(tmp_path, monkeypatch):
    """Orphans are adopted by this process, so a survivor or a zombie would be its child."""
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    children, groups = set(psutil.Process().children()), own_groups()
    yield
    assert set(psutil.Process().children()) <= children
    assert own_groups() == groups
    assert list(scratch.iterdir()) == []


@pytest.fixture
def bot(tmp_path):
    return partial(exhibit, tmp_path)


@pytest.fixture
def without_cgroups(sandbox, monkeypatch):
    """The sandbox of a container, or of a user who was given no cgroup."""
    monkeypatch.setattr(bubblewrap, "find_hierarchies", Hierarchies)
    return bubblewrap.Bubblewrap()


@pytest.fixture
def confined(sandbox, bot):
    """Plays a bot as North, and checks on a sandboxed East and on the next match."""

    def play(suspect, launcher=sandbox, partnered=False, **clocks):
        seats = {Seat.NORTH: suspect, Seat.EAST: bot("honest")}
        played = play_hand(launcher, seats | ({Seat.SOUTH: suspect} if partnered else {}), **clocks)
        assert played.fault is None or played.fault.seat is Seat.NORTH
        assert played.opponents_text == {}
        assert play_hand(launcher, {Seat.NORTH: bot("honest")}).fault is None
        return played

    return play


@pytest.fixture
def unconfined():
    """The same bot with no sandbox, which shows that a test of a guard is able to fail."""

    def play(suspect, partnered=False):
        seats = [Seat.NORTH, Seat.SOUTH] if partnered else [Seat.NORTH]
        played = play_hand(PlainLauncher(), dict.fromkeys(seats, suspect))
        assert played.fault is None, played.error
        return played.log

    return play
