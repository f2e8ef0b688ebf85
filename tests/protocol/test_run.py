"""A bot started by hand, without a referee."""

import os
import subprocess
import sys

import pytest

import spades_protocol
from spades_protocol import run
from tests.commands import write_bot
from tests.protocol.requests import Plain


def test_with_no_address_it_says_how_to_start_a_bot(monkeypatch):
    monkeypatch.delenv("ARENA_ADDRESS", raising=False)
    with pytest.raises(SystemExit, match=r"ARENA_ADDRESS is not set.*arena play"):
        run(Plain)


def test_an_instance_in_place_of_the_class_is_explained():
    with pytest.raises(SystemExit, match=r"run\(Plain\), not Plain\(\)"):
        run(Plain())


def test_with_nobody_listening_it_says_so_and_exits(tmp_path):
    done = subprocess.run(
        [sys.executable, write_bot(tmp_path) / "bot.py"],
        env=os.environ | {"ARENA_ADDRESS": f"unix://{tmp_path}/nobody"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert "Lost the referee at unix://" in done.stderr
    assert "Traceback" not in done.stderr


def test_importing_the_sdk_loads_no_library_and_not_the_arena():
    code = "import sys, spades_protocol; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert not {"grpc", "google.protobuf", "numpy", "spades_arena"} & set(done.stdout.split())


def test_the_names_that_bots_import_stay():
    names = {"Bot", "FinishedGame", "FinishedHand", "Move", "View", "run", "sample_holdings"}
    assert names <= set(spades_protocol.__all__) <= set(vars(spades_protocol))
