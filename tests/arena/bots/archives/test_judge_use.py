import pytest

from spades_arena.bots.archives import bundle, judge_use
from spades_arena.bots.archives.judge_use import judge_hash, judge_importer
from spades_arena.bots.archives.members import File
from spades_arena.bots.house.catalogue import HOUSE_BOTS
from spades_arena.bots.sources import UnpackedBots


@pytest.mark.parametrize(
    ("path", "text", "imports"),
    [
        ("bot.py", "from spades_arena.judge import quick_move", True),
        ("deep/Think.PY", "def f():\r\n    import spades_arena.judge as j", True),
        ("bot.py", "from spades_arena import play, judge", True),
        ("bot.py", "from spades_arena import (\n    play,\n    judge,\n)", True),
        ("bot.py", "import_module('spades_arena.judge')", True),
        ("bot.py", "x = 1  # spades_arena.judge is not allowed", False),
        ("train.py", "from spades_arena import self_play\njudge = 1", False),
        ("README.md", "It does not use spades_arena.judge.", False),
    ],
)
def test_a_file_that_names_the_judge_is_found(path, text, imports):
    assert judge_importer({path: File.of(text.encode())}) == (path if imports else "")


@pytest.mark.parametrize("changed", ["weights.npz", "policy.py"])
def test_the_hash_covers_the_weights_and_the_code(tmp_path, monkeypatch, changed):
    for name in ("weights.npz", "policy.py"):
        (tmp_path / name).write_text("old")
    monkeypatch.setattr(judge_use, "JUDGE_FOLDER", tmp_path)
    before = judge_hash.__wrapped__()
    (tmp_path / changed).write_text("new")
    assert judge_hash.__wrapped__() != before


def test_another_judge_changes_the_hash_in_a_replay_only_of_a_bot_that_imports_it(monkeypatch):
    def hashes():
        with UnpackedBots() as bots:
            return {name: bots.program(f"house/{name}").content_hash for name in HOUSE_BOTS}

    before = hashes()
    monkeypatch.setattr(bundle, "judge_hash", lambda: "another")
    assert [name for name, now in hashes().items() if now != before[name]] == ["champion"]
