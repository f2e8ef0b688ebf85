"""Which command starts a bot, and whether the workers can run it."""

import json
from dataclasses import replace

import pytest

from tests.arena.bots.archives.parcels import WORKERS, elf, opened, refusal, zip_of


def bot(run, files):
    return zip_of({"bot.toml": f"run = {json.dumps(run)}".encode(), **files})


@pytest.mark.parametrize(
    ("names", "script"),
    [
        (["bot.py", "train.py"], "./bot.py"),
        (["Bot.PY", "train.py"], "./Bot.PY"),
        (["player.py", "lib/cards.py", "README.md"], "./player.py"),
    ],
)
def test_with_no_manifest_it_is_bot_py_or_the_only_script(names, script):
    assert opened(zip_of(dict.fromkeys(names, b""))).command == ("python", script)


@pytest.mark.parametrize(
    ("names", "held"),
    [([], "no files"), (["a.py", "b.py"], "'a.py', 'b.py'")],
)
def test_a_bot_with_no_entry_point_is_told_how_to_name_one(names, held):
    message = refusal(zip_of(dict.fromkeys(names, b"")))
    assert message.startswith(f"The bot has no entry point: it holds {held}. Name the main file")


@pytest.mark.parametrize(
    ("run", "content", "command"),
    [
        (["python3", "-u", "src\\a.py"], b"", ("python", "-u", "src/a.py")),
        (["py", "-m", "src.a"], b"", ("python", "-m", "src.a")),
        (["src/a.py", "--fast"], b"#!/usr/bin/env uv", ("python", "./src/a.py", "--fast")),
    ],
)
def test_python_may_be_asked_for_in_any_usual_way(run, content, command):
    assert opened(bot(run, {"src/a.py": content})).command == command


@pytest.mark.parametrize(
    "python", ["/usr/bin/python3", ".venv/bin/python", "C:\\Python312\\python.exe", "python.exe"]
)
def test_the_authors_own_python_stands_for_the_workers(python):
    assert opened(bot([python, "a.py"], {"a.py": b""})).command == ("python", "a.py")


@pytest.mark.parametrize(
    ("names", "advice"),
    [
        (["main.go", "go.mod"], 'run = ["./bot"]'),
        (["index.js"], 'run = ["node", '),
        (["spades.jar"], 'run = ["java", "-jar", '),
        (["new/bot.py", "older/bot.py"], "If the bot is in 'new', give that folder alone."),
    ],
)
def test_the_advice_on_an_entry_point_fits_what_the_bot_holds(names, advice):
    assert advice in refusal(zip_of(dict.fromkeys(names, b"")))


def test_a_first_line_ends_at_a_nul():
    assert opened(bot(["go"], {"go": b"#!/bin/sh -e\0x"})).command == ("sh", "-e", "./go")


def test_a_scripts_first_line_names_a_runtime_and_not_a_place():
    script = b"#!/opt/homebrew/bin/node --no-warnings\n"
    assert opened(bot(["go"], {"go": script})).command == ("node", "--no-warnings", "./go")


@pytest.mark.parametrize(
    ("content", "system"),
    [
        (elf(0xB7), "linux-aarch64"),
        (b"\xcf\xfa\xed\xfe\x0c\x00\x00\x01", "macos"),
        (b"MZ\x90\x00", "windows"),
    ],
)
def test_a_binary_for_another_system_or_processor_is_refused(content, system):
    assert refusal(bot(["./bot"], {"bot": content})) == (
        f"bot is a program for {system}, but it must run on linux-x86_64. "
        "Build it for that, with a [target.linux-x86_64] table in bot.toml."
    )


def test_a_target_chooses_the_binary_for_each_platform():
    manifest = b'run = ["./bot"]\n[target.linux-amd64]\nrun = ["./bot-linux"]'
    data = zip_of({"bot.toml": manifest, "bot.exe": b"MZ", "bot-linux": elf()})
    assert opened(data).command == ("./bot-linux",)
    assert opened(data, platform=replace(WORKERS, name="windows-x86_64")).command == ("./bot.exe",)


@pytest.mark.parametrize("run", [["java", "-jar", "bot.jar"], ["bot.jar"]])
def test_a_runtime_that_the_workers_lack_is_refused(run):
    message = refusal(bot(run, {"bot.jar": b""}))
    assert "needs the runtime java" in message
    assert message.endswith("use one of: node, python.")


@pytest.mark.parametrize(
    ("run", "advice"),
    [
        (["ruby", "src/Main.py"], "'ruby', which is neither one of its files nor a runtime"),
        (["./bot"], "check `build` and `include`"),
        (["python src/Main.py"], "give each word of `run` its own quotes"),
        (["python", "main.py"], "Did you mean 'src/Main.py'?"),
        (["python", "other.py"], "'other.py' is not among the bot's files"),
        (["notes.txt"], "neither a program nor a script"),
    ],
)
def test_a_command_that_cannot_work_is_explained(run, advice):
    assert advice in refusal(bot(run, {"src/Main.py": b"", "notes.txt": b"Hello"}))
