"""Warnings of imports that a server's sandbox lacks."""

import re
from dataclasses import replace

import pytest

from spades_arena.bots.archives.bundle import Bundle
from spades_arena.playing.validation.imports import import_warnings
from spades_arena.sandbox.platforms import Platform
from tests.commands import arena, write_bot

SERVER = replace(Platform.here(), packages=frozenset({"grpcio", "protobuf", "numpy"}))


@pytest.fixture
def missing(tmp_path):
    def found(files, platform=SERVER):
        contents = {name: text.encode() for name, text in files.items()}
        program = Bundle.of_contents(contents, platform).unpack(tmp_path / "bot", "bot")
        warnings = import_warnings(program, platform)
        return [re.match(r"(.+), line (\d+) imports (\w+),", each).groups() for each in warnings]

    return found


def test_without_a_sandbox_the_check_passes_and_warns(tmp_path):
    said = arena("check", write_bot(tmp_path, before="import psutil"), "--no-sandbox").stdout
    assert "Warning: bot.py, line 3 imports psutil" in said
    assert "`requirements` in bot.toml" in said
    assert said.endswith("Passed.\n")


@pytest.mark.parametrize(
    "source",
    [
        "import scipy.stats",
        "from scipy import stats",
        "def later(): import scipy",
        "try: import scipy\nexcept KeyError: pass",
    ],
)
def test_any_form_of_import_counts(missing, source):
    assert missing({"bot.py": source}) == [("bot.py", "1", "scipy")]


def test_of_the_arena_only_the_judge_is_there(missing):
    source = (
        "from spades_arena import judge\n"
        "from spades_arena.judge import move_values\n"
        "from spades_arena import Replay"
    )
    assert missing({"bot.py": source}) == [("bot.py", "3", "spades_arena")]


@pytest.mark.parametrize(
    "source",
    [
        "import json, numpy, grpc, google.protobuf, spades_engine, spades_protocol",
        "try: import scipy\nexcept ImportError: scipy = None",
        "if TYPE_CHECKING: import scipy",
        "if sys.platform == 'win32': import msvcrt",
        "import scipy(",
    ],
)
def test_what_the_server_has_or_the_bot_can_do_without_is_no_cause(missing, source):
    assert missing({"bot.py": source}) == []


@pytest.mark.parametrize("module", ["msvcrt", "spades_arena"])
def test_what_only_the_authors_machine_has_is_a_cause(missing, module):
    assert missing({"bot.py": f"import {module}"}) == [("bot.py", "1", module)]


def test_the_bots_own_modules_are_followed_and_its_other_scripts_are_not(missing):
    files = {
        "bot.py": "from brain import search",
        "brain/__init__.py": "",
        "brain/search.py": "from . import net",
        "brain/net.py": "import bot\nimport torch",
        "train.py": "import wandb",
    }
    assert missing(files) == [("brain/net.py", "2", "torch")]


def test_a_package_run_with_m_is_followed(missing):
    files = {"bot.toml": 'run = ["python", "-m", "brain"]', "brain/__main__.py": "import torch"}
    assert missing(files) == [("brain/__main__.py", "1", "torch")]


def test_a_package_may_be_carried_or_offered_by_the_host(missing):
    files = {"bot.py": "import scipy, markdown_it", "_packages/scipy/__init__.py": ""}
    assert missing(files, replace(SERVER, packages=SERVER.packages | {"markdown-it-py"})) == []


@pytest.mark.parametrize(
    ("files", "advice"),
    [
        ({"requirements.txt": "YAML==1"}, "listed (requirements.txt, line 1), but not packed"),
        ({"pyproject.toml": 'project.dependencies = ["yaml"]'}, "listed (pyproject.toml)"),
        ({"requirements.txt": "numpy\nPyYAML"}, "listed but not packed: PyYAML."),
        ({"requirements.txt": "yaml @ file:///work"}, "line 1: 'yaml @ file:///work' must be"),
        ({"requirements.txt": "yaml", "bot.toml": "requirements = []"}, "no other list is read"),
        ({"requirements.txt": "numpy"}, "add its package to requirements.txt"),
        ({"requirements.txt": "-r ../canary.txt"}, "add its package to requirements.txt"),
    ],
)
def test_the_advice_fits_what_the_bot_lists(tmp_path, files, advice):
    (tmp_path / "canary.txt").write_text("canary")
    contents = {name: text.encode() for name, text in (files | {"bot.py": "import yaml"}).items()}
    program = Bundle.of_contents(contents, SERVER).unpack(tmp_path / "bot", "bot")
    (warning,) = import_warnings(program, SERVER)
    assert advice in warning
    assert ("package to requirements.txt" in warning) == advice.startswith("add")
