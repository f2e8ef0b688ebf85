"""Packing a folder."""

import os

import pytest

from spades_arena.bots.sources import Builder, open_bot, split_team
from spades_arena.errors import ArchiveError
from tests.arena.bots.archives.parcels import (
    CLEAN,
    WORKERS,
    link,
    opened,
    unpacked,
    write_files,
    zip_of,
)
from tests.commands import arena, arena_json

NOT_FOR_THE_SERVER = dict.fromkeys(
    """
    .git/config .venv/bin/tool myenv/pyvenv.cfg myenv/lib/big.py conda/conda-meta/history
    src/__pycache__/main.pyc .mypy_cache/x target/CACHEDIR.TAG target/debug/big .DS_Store
    .env .env.local src/.env prod.env .envrc
    """.split(),
    b"private",
)


def packed(folder):
    with open_bot(str(folder), WORKERS, Builder()) as bundle:
        return unpacked(bundle)


def test_repositories_environments_caches_and_secrets_are_left_out(tmp_path):
    assert packed(write_files(tmp_path, CLEAN | NOT_FOR_THE_SERVER)) == opened(zip_of(CLEAN))


def test_neither_include_nor_a_link_brings_a_secret_in(tmp_path):
    files = {"bot.toml": b'include = [".env", "src/*", ".git/*"]', "bot.py": b""}
    write_files(tmp_path, files | NOT_FOR_THE_SERVER | {"src/settings": link("../.env")})
    assert packed(tmp_path).files == files


@pytest.mark.parametrize("manifest", [b"", b'include = ["*"]', b'include = ["**/*"]'])
def test_a_servers_data_folder_is_left_out(tmp_path, monkeypatch, manifest):
    files = {"bot.toml": manifest, "bot.py": b""}
    write_files(tmp_path, files | {"site/data/secret-key": b"private"})
    monkeypatch.setenv("ARENA_DATA", str(tmp_path / "site/data"))
    assert packed(tmp_path).files == files


def test_include_chooses_files_and_what_run_names_always_goes(tmp_path):
    manifest = b'run = ["target/release/bot.py"]\ninclude = ["data", "**/*.txt"]'
    wanted = {"bot.toml": manifest, "target/release/bot.py": b"", "data/a/b": b"", "x/y.txt": b""}
    write_files(tmp_path, wanted | {"train.py": b"", "target/CACHEDIR.TAG": b""})
    assert packed(tmp_path).files == wanted


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"bot.toml": b'include = ["weigths/*"]'}, "'weigths/\\*' matches nothing"),
        ({"out": link("../canary")}, "The link 'out' points outside the bot"),
    ],
)
def test_a_folder_is_refused_with_the_cause(tmp_path, files, cause):
    (tmp_path / "canary").touch()
    with pytest.raises(ArchiveError, match=cause):
        packed(write_files(tmp_path / "bot", {"bot.py": b""} | files))


@pytest.mark.parametrize("given", [".", "pipe.zip"])
def test_a_pipe_is_refused_and_not_waited_on(tmp_path, given):
    os.mkfifo(write_files(tmp_path, CLEAN) / "pipe.zip")
    with pytest.raises(ArchiveError, match="is a device, a pipe or a socket"):
        packed(tmp_path / given)


def test_pack_writes_the_same_zip_each_time_and_never_inside_the_bot(tmp_path):
    folder = write_files(tmp_path / "my bot", CLEAN | NOT_FOR_THE_SERVER)
    assert arena_json("pack", ".", cwd=folder)["files"] == sorted(CLEAN)
    first = (tmp_path / "my bot.zip").read_bytes()
    assert opened(first).files == CLEAN
    os.utime(folder / "bot.toml", (0, 0))
    arena("pack", folder, "--out", tmp_path / "again.zip")
    assert (tmp_path / "again.zip").read_bytes() == first
    assert "part of the bot" in arena("pack", folder, "--out", folder / "x.zip", status=2).stderr


def test_pack_does_not_write_over_the_archive_that_it_reads(tmp_path):
    (tmp_path / "bot.zip").write_bytes(original := zip_of(CLEAN | {".git/config": b""}))
    assert "--out" in arena("pack", "bot.zip", cwd=tmp_path, status=2).stderr
    assert (tmp_path / "bot.zip").read_bytes() == original


def test_a_plus_joins_two_bots_unless_it_is_part_of_a_name(tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, {"c++/bot.py": b""}))
    assert split_team("c++") == ("c++", "c++")
    assert split_team("c+++house/random") == ("c++", "house/random")
    assert split_team("house/random+c++") == ("house/random", "c++")
