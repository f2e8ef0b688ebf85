"""`arena check` on ordinary mistakes: each is told its true cause."""

import random
import venv

import pytest

from spades_arena.bots.archives.members import MEGABYTE, ArchiveLimits
from spades_arena.cli import options
from spades_arena.cli.client.terms import Terms
from tests.arena.bots.archives.parcels import write_files
from tests.commands import arena_json, write_bot


@pytest.mark.parametrize(
    ("line", "file", "cause"),
    [
        ("open('weights.json')", "Weights.json", "weights.json, but its file is Weights.json"),
        ("import strategy", "Strategy.py", "strategy.py, but its file is Strategy.py"),
        ("open(os.path.abspath('data/w'))", "Data/w", "data/w, but its file is Data/w"),
        (r"open('data\\w.json')", "data/w.json", "only / divides folders"),
    ],
)
def test_a_name_that_only_a_laptop_finds_is_shown_the_file(tmp_path, line, file, cause):
    bot = write_files(write_bot(tmp_path, before=line), {file: b"{}"})
    verdict = arena_json("check", bot, status=1)
    assert cause in verdict["reason"].splitlines()[-1]
    assert verdict["warnings"] == []


def test_a_bot_that_passes_is_warned_of_what_it_did_not_trip_over(tmp_path):
    write_bot(tmp_path, "def later(self): open('weights.json')")
    write_files(tmp_path, {"Weights.json": b"{}", "bot.toml.txt": b'name = "finesse"'})
    unread, misspelt = arena_json("check", tmp_path)["warnings"]
    assert unread.startswith("bot.toml.txt is not read")
    assert "its file is Weights.json" in misspelt


def test_an_environment_made_in_the_bots_own_folder_is_named(tmp_path):
    venv.create(write_bot(tmp_path), symlinks=True)
    assert "itself a virtual environment" in arena_json("check", tmp_path, status=1)["reason"]


def test_a_folder_that_packs_to_more_than_a_server_takes_fails(tmp_path, monkeypatch):
    terms = Terms(archive_limits=ArchiveLimits(packed_mb=1))
    monkeypatch.setattr(options, "terms_from", lambda *_: terms)
    write_files(write_bot(tmp_path), {"checkpoint.bin": random.Random(0).randbytes(2 * MEGABYTE)})
    assert "over the limit of 1 MB" in arena_json("check", tmp_path, status=1)["reason"]
