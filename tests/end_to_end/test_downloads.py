"""From a server's match to the version that played it."""

import pytest

from tests.commands import arena, arena_json, write_bot

pytestmark = pytest.mark.slow

BID = ("--game", 1, "--hand", 1, "--trick", 0, "--seat", "N")


def test_a_replaced_versions_loss_is_named_and_debug_knows_its_files(server, tmp_path):
    env = server.as_user(server.add_user("dora"))
    first = write_bot(tmp_path / "first/rash", "def bid(self, view): return 13")
    second = write_bot(tmp_path / "second/rash")
    arena("submit", first, env=env)
    arena("challenge", "rash", "house/novice", "--pairs", 1, env=env)
    arena("submit", second, env=env)

    done = arena("download", "--bot", "rash", "--losses", "--out", tmp_path, env=env)
    (file,) = done.stdout.splitlines()
    assert "dora/rash@1 lost to house/novice@1, 0 - 2." in done.stderr
    assert "is not the version in play. To get only the one in play, use --bot dora/rash@2" in (
        done.stderr
    )
    [saved] = arena_json("download", "--bot", "rash@1", "--out", tmp_path, env=env)["replays"]
    assert (saved["file"], saved["version"], saved["in_play"]) == (file, "dora/rash@1", False)

    for bot, files in ((first, "the same files"), (second, "different files")):
        assert f"by dora/rash@1. {bot} has {files}" in arena("debug", file, bot, *BID).stdout
    arena("retire", "rash", env=env)
