"""Each language on a real server: the host adds it, and an author with no compiler gets in."""

import os
import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from spades_arena.bots.starters.catalogue import STARTERS
from tests.arena.bots.starters.languages import require_tools
from tests.checkout import ROOT
from tests.commands import arena, arena_json, arena_process, write_bot
from tests.end_to_end.installs import run
from tests.servers import Server
from tests.toolchains import write_files

pytestmark = [pytest.mark.full, pytest.mark.timeout(3600)]

NO_COMPILERS = {"PATH": os.devnull}
# For each language: more files, and an edit of the strategy that uses them.
SECOND_FILES = {
    "javascript": (
        {"extra.js": 'export const word = "honours: ";', "package-lock.json": "stale"},
        ("high cards: ", "${extra.word}"),
        'import * as extra from "./extra.js";\n',
    ),
    "go": (
        {"extra.go": 'package main\nconst word = "honours: "\n'},
        ('"high cards: ', 'word+"'),
        "",
    ),
    "rust": (
        {"src/extra.rs": 'pub const WORD: &str = "honours: ";', "Cargo.lock": "stale"},
        ("high cards: ", "{WORD}"),
        '#[path = "extra.rs"]\nmod extra;\nuse extra::WORD;\n',
    ),
    "java": (
        {"src/main/java/bot/E.java": 'package bot; class E { static String w = "honours: "; }'},
        ('"high cards: ', 'E.w + "'),
        "",
    ),
    "cpp": (
        {"src/extra.cpp": '#include <string>\nstd::string Word() { return "honours: "; }'},
        ('"high cards: ', '[] { extern std::string Word(); return Word(); }() + "'),
        "",
    ),
}
# Each reads CANARY in the way of its language, and would print it or fail on its words.
PRYING = {
    "javascript": {
        "package.json": '{"scripts": {"preinstall": "cat CANARY"}}',
    },
    "rust": {"build.rs": 'fn main() { panic!("{:?}", std::fs::read_to_string("CANARY")); }'},
    "cpp": {
        "src/a.cc": '#include "CANARY"',
        "GNUmakefile": "$(info $(shell cat CANARY))\ninclude Makefile",
    },
}
MISTAKES = {
    "go": "var wrong = emperor",
    "rust": "const WRONG: u8 = emperor;",
    "java": "class Wrong { int a = emperor; }",
    "cpp": "int wrong = emperor;",
}


@pytest.fixture(scope="module")
def host(tmp_path_factory, sandbox):
    server = Server(tmp_path_factory.mktemp("host"), "--workers", 1).use_short_games("--pause")
    with server:
        server.token = server.add_user("ada")
        server.author = server.as_user(server.token) | NO_COMPILERS
        server.wait_for("a worker", lambda: server.get("server/")["workers"])
        yield server
    assert "Traceback" not in server.log()


def notes_against_the_house(host, bot, folder):
    arena("challenge", bot, "house/random", "--pairs", 1, env=host.author)
    arena("download", "--bot", bot, "--out", folder / "replay.json", env=host.author)
    return (folder / "replay.json").read_text()


@pytest.mark.parametrize("language", SECOND_FILES)
def test_a_language(host, language, tmp_path):
    require_tools(language)
    bot = tmp_path / language
    arena("new", bot, "--language", language)
    assert "does not build" in arena("submit", bot, "--source", env=host.author, status=1).stderr
    assert "built from source" in host.admin("toolchain", "add", language).stdout
    assert language in arena_json("doctor", env=host.env)["toolchains"]
    assert "add --source" in arena("submit", bot, env=host.author, status=1).stderr

    starter = httpx.get(f"{host.url}/downloads/{language}-starter.zip", trust_env=False).content
    form = {"data": {"name": language}, "files": {"archive": ("starter.zip", starter)}}
    host.request("POST", "submissions/", host.token, **form).raise_for_status()

    files, edit, imports = SECOND_FILES[language]
    strategy = write_files(bot, files) / STARTERS[language].strategy
    assert edit[0] in strategy.read_text()
    strategy.write_text(strategy.read_text().replace(*edit) + imports)
    done = arena("submit", bot, "--source", env=host.author)
    assert "Building it with the server's" in done.stderr
    assert f"ada/{language}@2 was accepted" in done.stdout
    both = host.get("submissions/?limit=2", host.token)["results"]
    assert [each["status"] for each in both] == ["accepted"] * 2
    assert "honours: " in notes_against_the_house(host, language, tmp_path)

    if mistake := MISTAKES.get(language):
        sound = strategy.read_text()
        strategy.write_text(f"{sound}\n{mistake}\n")
        said = arena("submit", bot, "--source", env=host.author, status=1).stdout
        assert f"{STARTERS[language].strategy}, line {sound.count(chr(10)) + 2}: " in said
        strategy.write_text(sound)
    if prying := PRYING.get(language):
        canary = write_files(host.data, {"canary": "the_secret_words"}) / "canary"
        write_files(
            bot, {name: text.replace("CANARY", str(canary)) for name, text in prying.items()}
        )
        said = arena("submit", bot, "--source", env=host.author, status=1)
        assert "No such file" in said.stderr
        assert "the_secret_words" not in said.stdout + said.stderr

    def rated():
        entries = host.get(f"bots/ada/{language}/")["entries"]
        return any(each["version"] == 2 and each["games"] for each in entries)

    with host.ladder_playing():
        host.wait_for("a rating", rated)
    arena("retire", language, env=host.author)
    host.admin("toolchain", "remove", language)
    assert language not in host.get("server/")["toolchains"]


def test_a_library_that_the_server_lacks_is_explained(host, tmp_path):
    require_tools("javascript")
    host.admin("toolchain", "add", "js", "--no-trial")
    arena("new", tmp_path / "bot", "--language", "js")
    write_files(tmp_path / "bot", {"package.json": '{"dependencies": {"is-number": "7.0.0"}}'})
    said = arena("submit", tmp_path / "bot", "--source", env=host.author, status=1).stdout
    assert "A build has no network" in said
    host.admin("toolchain", "remove", "js")


def test_a_missing_compiler_gets_its_install_line(tmp_path):
    add = ("admin", "--data", tmp_path, "toolchain", "add", "go", "--no-trial")
    assert "Install Go 1.24" in arena_process(*add, env=NO_COMPILERS, status=1).stderr


TRAIN = """
import pickle, numpy as np
from sklearn.linear_model import LinearRegression
pickle.dump(LinearRegression().fit(np.eye(13), np.full(13, 4.0)), open("model.pkl", "wb"))
import onnxruntime.datasets, shutil
shutil.copy(onnxruntime.datasets.get_example("sigmoid.onnx"), "model.onnx")
"""
MODELS = {
    "scikit-learn": (
        "import pickle, sklearn; model = pickle.load(open('model.pkl', 'rb'))",
        "round(model.predict([[card.rank for card in view.cards]])[0])",
    ),
    "onnxruntime": (
        "import numpy, onnxruntime; model = onnxruntime.InferenceSession('model.onnx')",
        "round(8 * float(model.run(None, {'x': numpy.zeros((3, 4, 5), 'float32')})[0].mean()))",
    ),
}


def test_a_host_offers_big_libraries_to_all_bots(host, tmp_path):
    """The image's own script adds them, to the folder of a server that is running."""
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    script = ROOT / "scripts/image_toolchains.sh"
    run(
        "sh",
        script,
        host.data / "toolchains",
        "",
        " ".join(MODELS),
        env=os.environ | {"PATH": path},
    )
    host.wait_for("the offer", lambda: "onnxruntime" in host.get("server/")["packages"])
    versions = host.get("server/")["packages"]
    page = httpx.get(f"{host.url}/start/", trust_env=False).text

    offered = os.environ | {"PYTHONPATH": str(host.data / "toolchains/python/packages")}
    for library, (load, bid) in MODELS.items():
        assert f"{library}&nbsp;{versions[library]}" in page
        body = f"def bid(self, view): print('The model says', {bid}); return 4"
        bot = write_bot(tmp_path / library, body, before=load)
        subprocess.run([sys.executable, "-c", TRAIN], cwd=bot, env=offered, check=True)
        (bot / "requirements.txt").write_text(f"{library}=={versions[library]}\n")
        said = arena("submit", bot, env=host.author).stdout
        assert "was accepted" in said
        assert not re.search("sandbox does not have", said)
        assert host.get(f"bots/ada/{library}/")["versions"][0]["size"] < 10_000
        assert "The model says 4" in notes_against_the_house(host, library, bot)
    host.admin("toolchain", "remove", "python")
    assert "onnxruntime" not in host.get("server/")["packages"]
