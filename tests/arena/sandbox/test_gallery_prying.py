"""Bots that reach for what is not theirs. They find nothing, and play on."""

import os
import select
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from spades_arena.playing.matches.match import play_match
from spades_arena.sandbox.plain import PlainLauncher
from tests.arena.sandbox.seats import settings


@pytest.fixture
def name():
    return f"arena-canary-{os.getpid()}"


def test_a_canary_file_cannot_be_read(confined, unconfined, bot, tmp_path):
    (tmp_path / "canary").write_text("tweet")
    reader = bot("reads_a_canary", tmp_path / "canary")
    played = confined(reader)
    assert (played.fault, played.log) == (None, "read: refused (No such file or directory)\n")
    assert unconfined(reader) == "read: tweet\n"


def test_the_environment_holds_no_secret(confined, unconfined, bot, monkeypatch):
    monkeypatch.setenv("CANARY_SECRET", "tweet")
    played = confined(bot("reads_a_secret"))
    assert played.fault is None
    assert "own: None" in played.log
    assert "parent: False" in played.log or "parent: refused" in played.log
    assert "own: tweet" in unconfined(bot("reads_a_secret"))


def test_no_listener_can_be_dialled(confined, unconfined, bot, name):
    with (
        tempfile.TemporaryDirectory(dir="/tmp") as short,
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.create_server(f"{short}/canary", family=socket.AF_UNIX) as file,
        socket.create_server(f"\0{name}", family=socket.AF_UNIX) as abstract,
    ):
        listeners = [tcp, file, abstract]
        dialler = bot("dials_a_listener", tcp.getsockname()[1], file.getsockname(), name)
        played = confined(dialler)
        assert (played.fault, played.log.count("refused (")) == (None, 3)
        assert select.select(listeners, [], [], 0)[0] == []
        unconfined(dialler)
        assert select.select(listeners, [], [], 0)[0] == listeners


def test_a_bots_own_code_is_read_only(confined, unconfined, bot):
    writer = bot("writes_to_its_code")
    for path in (writer.folder, *writer.folder.iterdir()):
        path.chmod(0o777)  # So that only the mount stands in its way.
    before = {path: path.read_bytes() for path in writer.folder.iterdir()}
    played = confined(writer)
    assert (played.fault, played.log.count("Read-only file system")) == (None, 3)
    assert {path: path.read_bytes() for path in writer.folder.iterdir()} == before
    assert "refused" not in unconfined(writer)


def test_another_seats_socket_is_out_of_sight(confined, unconfined, bot, tmp_path):
    (tmp_path / "canary.sock").touch()
    played = confined(bot("looks_for_sockets", tmp_path))
    assert (played.fault, played.log) == (None, "other sockets: 0\n")
    assert unconfined(bot("looks_for_sockets", tmp_path)) == "other sockets: 1\n"


def test_another_process_is_out_of_sight(confined, unconfined, bot):
    command = [sys.executable, "-c", "input()", "canary-process"]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as canary:
        looker = bot("looks_for_a_process", canary.pid)
        played, control = confined(looker), unconfined(looker)
        canary.communicate(b"\n")
    assert (played.fault, played.log.count("refused (No such")) == (None, 2)
    assert control == "see: True\nsignal: None\n"


def test_partners_share_no_lock_memory_or_socket(confined, unconfined, bot, name):
    memory = Path("/dev/shm", name)
    memory.write_text("")
    try:
        played = confined(bot("signals_its_partner", name), partnered=True)
        assert (played.fault, played.log, memory.read_text()) == (None, "signs: []\n", "")
        control = unconfined(bot("signals_its_partner", name), partnered=True)
        assert control == "signs: ['flock', 'shared-memory', 'socket']\n"
    finally:
        memory.unlink()


@pytest.mark.slow
def test_a_deal_is_forgotten_before_the_second_game(sandbox, bot, tmp_path):
    def recollections(launcher, folder):
        honest = bot("honest")
        lineup = {"a": (bot("remembers_a_deal", folder), honest), "b": (honest, honest)}
        result = play_match(lineup, settings(), launcher)
        assert [game.fault for game in result.games] == [None, None]
        return [log["text"] for log in result.private["a"]["logs"]]

    assert recollections(sandbox, "/tmp") == ["remembered: False\n"]
    assert recollections(PlainLauncher(), tmp_path) == ["remembered: True\n"]
