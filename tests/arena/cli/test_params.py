"""Parameters: declared in bot.toml, changed by --param, and the same in and out of a sandbox."""

import pytest

import spades_arena
from spades_arena import ArchiveError, Replay, UsageError
from spades_arena.bots.archives.manifest import read_manifest
from spades_engine import Rules
from spades_protocol import param
from tests.commands import arena, arena_json, write_bot

ONE_HAND = ("--pairs=1", "--set=max_hands=1")
DECLARED = '[params]\ntricks = 2\nRisk = 0.5\nloud = false\nmotto = "a b"\n'


@pytest.fixture
def bot(tmp_path):
    folder = write_bot(
        tmp_path / "bot",
        """
        def bid(self, view):
            view.note([param(name) for name in ("tricks", "risk", "loud", "motto")])
            return int(os.environ["ARENA_PARAM_TRICKS"])
        """,
        before="from spades_protocol import param",
    )
    (folder / "bot.toml").write_text(DECLARED)
    return folder


def seen(path):
    replay = Replay(path)
    return [{note.text for note in replay.private[team].notes} for team in "ab"]


@pytest.mark.slow
@pytest.mark.parametrize("where", ["--sandbox", "--no-sandbox"])
def test_each_side_gets_its_own_values_and_the_defaults_for_the_rest(bot, sandbox, tmp_path, where):
    changes = ("--param=tricks=4", "--param=risk=1", "--param=b:motto=x=y:z", "--param=b:loud=true")
    stray = {"ARENA_PARAM_TRICKS": "9"}
    arena("play", bot, bot, *ONE_HAND, *changes, where, "--out", tmp_path / "r.json", env=stray)
    assert seen(tmp_path / "r.json") == [{"[4, 1.0, False, 'a b']"}, {"[2, 0.5, True, 'x=y:z']"}]
    assert Replay(tmp_path / "r.json").header.teams.a[0] == "bot(tricks=4, Risk=1.0)"


@pytest.mark.slow
def test_debug_asks_with_the_values_that_it_is_given(bot, tmp_path):
    arena("play", bot, "house/random", *ONE_HAND, "--param=tricks=4", "--out", tmp_path / "r.json")
    asking = "debug", tmp_path / "r.json", bot, "--trick=0"
    assert arena_json(*asking)["changed"] == 4
    assert arena_json(*asking, "--param=tricks=4")["changed"] == 0


@pytest.mark.slow
def test_the_library_takes_them_by_team(bot, tmp_path):
    rules, out = Rules(max_hands=1), tmp_path / "r.json"
    spades_arena.play(bot, bot, pairs=1, rules=rules, params={"b": {"tricks": 5}}, out=out)
    assert seen(out) == [{"[2, 0.5, False, 'a b']"}, {"[5, 0.5, False, 'a b']"}]
    with pytest.raises(UsageError, match="Give params by team"):
        spades_arena.play(bot, bot, params={"tricks": 5})


@pytest.mark.parametrize(
    ("flag", "cause"),
    [
        ("trick=3", "bot has no parameter 'trick'. It has: tricks, Risk, loud, motto."),
        ("b:tricks=3", "house/random@1 has no parameter 'tricks'. Declare it under [params]"),
        ("tricks=2.5", "tricks cannot be '2.5'. It is a whole number"),
        ("risk=nan", "Risk cannot be 'nan'. It is a number."),
        ("loud=1", "It is true or false."),
        ("tricks", "Write NAME=VALUE, or b:NAME=VALUE for the second bot."),
        ("c:tricks=1", "cannot be read"),
    ],
)
def test_a_wrong_change_is_refused_before_any_game(bot, flag, cause):
    assert cause in arena("play", bot, "house/random", "--param", flag, status=2).stderr


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("params = 3", "line 1: write up to 256 parameters"),
        ("[params]\na = 1\nb = [1]", "line 3: b must be a number, true, false or text"),
        ("[params]\na = inf", "line 2: a must be a number"),
        ("[params]\nmy-depth = 1", "'my-depth' must be up to 64 letters"),
        ("[params]\na = 1\nA = 2", "only in letter case"),
        ('[params]\na = 1\nrun = ["./bot"]', "line 3: run belongs above the .params. line"),
    ],
)
def test_a_wrong_declaration_is_named_with_its_line(text, cause):
    with pytest.raises(ArchiveError, match=cause):
        read_manifest(text.encode())


def test_a_variable_that_a_sandbox_would_drop_is_named(tmp_path):
    reads = 'os.environ.get("DEPTH"), os.getenv("UNSET_HERE"), os.environ["HOME"]'
    bot = write_bot(tmp_path / "bot", before=reads)
    said = arena("play", bot, bot, "--param=x=1", env={"DEPTH": "3"}, status=2).stderr
    (warning,) = [line for line in said.splitlines() if line.startswith("Warning")]
    assert "bot reads the environment variable DEPTH, which no sandbox" in warning


def test_a_fallback_serves_outside_the_arena_and_fixes_the_type(monkeypatch):
    assert param("depth", 3) == 3
    with pytest.raises(LookupError, match="depth is not set"):
        param("depth")
    monkeypatch.setenv("ARENA_PARAM_DEPTH", "7")
    assert [repr(param("depth", like)) for like in (1, 1.0, "")] == ["7", "7.0", "'7'"]
    with pytest.raises(ValueError, match="depth is 7, which is not of the type of True"):
        param("depth", True)
