"""docs/bots.md, held to the code."""

import re

import pytest

from spades_arena.bots.archives.manifest import read_manifest
from spades_arena.playing.validation.steps import STEPS
from spades_protocol import Bot, View
from spades_web.models.submissions import BUILD_STEP
from tests.checkout import ROOT
from tests.commands import arena, arena_json

PAGE = (ROOT / "docs" / "bots.md").read_text(encoding="utf-8")


def examples(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def names_under(heading):
    section = PAGE.split(f"# {heading}\n")[1].split("\n#")[0]
    return re.findall(r"`(\w+)", " ".join(re.findall(r"^\|(.*?)\|", section, re.MULTILINE)))


def public(kind):
    return {name for name in dir(kind) if not name.startswith("_")}


@pytest.mark.parametrize("source", examples("python"), ids=["first", "batched"])
def test_each_example_is_a_bot_that_passes(tmp_path, source):
    (tmp_path / "bot.py").write_text(source)
    assert arena_json("check", tmp_path, "--set=blind_nil=true")["warnings"] == []


def test_the_manifests_can_be_read():
    named, with_params = (read_manifest(text.encode()) for text in examples("toml"))
    assert named.name == "finesse"
    assert dict(with_params.params) == {"boldness": 0.5, "guesses": 100}


def test_the_failure_is_shown_as_it_is_printed(tmp_path):
    (tmp_path / "hello.py").write_text("print('Hello, world')")
    assert arena("check", tmp_path / "hello.py", status=1).stdout in PAGE


def test_the_tables_are_complete():
    assert set(names_under("The Python SDK")) == public(Bot) - {"decide"}
    assert set(names_under("The view")) == public(View) - {"of"}
    assert names_under("Validation") == [BUILD_STEP, *STEPS]
