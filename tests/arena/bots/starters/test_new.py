from importlib import resources

import pytest

from spades_arena import play, self_play
from spades_arena.bots.house.players.random import RandomBot
from spades_arena.bots.starters.catalogue import STARTERS
from spades_arena.bots.starters.files import starter_files
from spades_engine import Rules
from tests.commands import arena, arena_json
from tests.sizes import slow


def test_the_default_is_one_python_file(tmp_path):
    said = arena("new", "my bot", cwd=tmp_path).stdout
    assert [path.name for path in (tmp_path / "my bot").iterdir()] == ["bot.py"]
    assert "arena play 'my bot' house/" in said


def test_the_report_lists_what_was_written(tmp_path):
    report = arena_json("new", tmp_path, "--language", "C++")
    written = {p.relative_to(tmp_path).as_posix() for p in tmp_path.rglob("*") if p.is_file()}
    assert set(report["files"]) == written >= {".gitignore", "bot.toml", "Makefile"}
    assert report["language"] == "cpp"
    assert report["strategy"] == str(tmp_path / "src/strategy.cc")


@pytest.mark.parametrize("name", ["novice", slow("champion")])
def test_a_copy_of_a_house_bot_plays_as_it_does(tmp_path, name):
    report = arena_json("new", "mine", "--from", f"house/{name}", cwd=tmp_path)
    assert f"class {name.title()}(Bot)" in (tmp_path / report["strategy"]).read_text()
    match = {"pairs": 1, "rules": Rules(max_hands=1), "seed": "copy"}
    copied = play(tmp_path / "mine", RandomBot, **match)
    assert not copied.faults("a")
    assert copied.games == self_play(f"house/{name}", RandomBot, **match).games


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--from", "house/nobody"], "There is no house bot house/nobody"),
        (["--from", "search"], "house/search"),
        (["--from", "house/search", "--language", "go"], "written in Python"),
    ],
)
def test_only_a_house_bot_can_be_copied(tmp_path, arguments, cause):
    assert cause in arena("new", tmp_path / "mine", *arguments, status=2).stderr
    assert not (tmp_path / "mine").exists()


def test_a_folder_with_work_in_it_is_left_alone(tmp_path):
    (tmp_path / "bot.py").write_text("mine")
    assert "not an empty folder" in arena("new", tmp_path, status=2).stderr
    assert "not an empty" in arena("new", tmp_path, "--from", "house/random", status=2).stderr
    assert (tmp_path / "bot.py").read_text() == "mine"


def test_a_folder_that_cannot_be_made_is_explained(tmp_path):
    (tmp_path / "file").touch()
    assert "file/bot: Not a directory" in arena("new", tmp_path / "file/bot", status=1).stderr


@pytest.mark.parametrize("name", ["cobol", "../starters/go"])
def test_an_unknown_language_lists_the_known_and_writes_nothing(tmp_path, name):
    refusal = arena("new", tmp_path / "bot", "--language", name, status=2).stderr
    assert ", ".join(STARTERS) in refusal
    assert not (tmp_path / "bot").exists()


def test_the_help_names_every_language():
    said = arena("new", "--help").stdout
    assert [language for language in STARTERS if language not in said] == []


@pytest.mark.parametrize("name", STARTERS)
def test_the_strategy_is_one_short_file_with_no_transport(name):
    strategy = starter_files(name)[STARTERS[name].strategy].decode()
    assert len(strategy.splitlines()) <= 60
    assert "grpc" not in strategy.lower()


@pytest.mark.parametrize("name", [name for name in STARTERS if name != "python"])
def test_a_starter_without_the_sdk_gets_the_one_proto(name):
    proto = (resources.files("spades_protocol.v1") / "spades.proto").read_bytes()
    protos = {path: text for path, text in starter_files(name).items() if path.endswith(".proto")}
    assert protos == {"proto/spades.proto": proto}
