from pathlib import Path

import pytest

from spades_arena.bots.starters.catalogue import STARTERS
from tests.arena.bots.starters.languages import each, every_built_language
from tests.commands import arena
from tests.servers import Server

KINGS = {"go": "King", "rust": "KING", "java": "Card.KING", "cpp": "kKing"}


@every_built_language
def test_the_build_runs_again_only_after_a_change(starter, edit_strategy, tmp_path):
    def builds(*command):
        return "Building my bot" in arena(*command).stderr

    replay = tmp_path / "replay.json"
    play = ["play", starter, "house/random", "--pairs=1", "--set=max_hands=1", "--out", replay]
    pack = ["pack", starter, "--out", tmp_path / "bot.zip"]
    arena(*pack)
    assert not builds(*pack)

    edit_strategy("high cards: ", "honours: ")
    assert builds(*play)
    assert "honours: " in replay.read_text()
    assert not builds(*pack)


@each(*KINGS)
@pytest.mark.parametrize("command", [["check"], ["play", "house/random"]], ids=lambda it: it[0])
def test_a_failed_build_shows_the_compilers_words(starter, language, edit_strategy, command):
    edit_strategy(f">= {KINGS[language]}", ">= emperor")
    done = arena(*command, starter, status=1)
    said = done.stdout + done.stderr
    assert "The build of my bot failed" in said
    assert Path(STARTERS[language].strategy).name in said
    assert "emperor" in said


@each("javascript")
def test_a_syntax_error_shows_nodes_words(starter, edit_strategy):
    edit_strategy("const highCards =", "const highCards")
    said = arena("check", starter, status=1).stdout
    assert "strategy.js" in said
    assert "SyntaxError" in said


@pytest.mark.full
@every_built_language
@pytest.mark.usefixtures("sandbox")
def test_submitting_builds_it_and_a_server_accepts_it(starter, edit_strategy, tmp_path):
    edit_strategy("high cards: ", "kings and aces: ")
    with Server(tmp_path, "--workers=1").use_short_games() as server:
        done = arena("submit", starter, "--name=first", env=server.as_user(server.add_user("ada")))
    assert "Building my bot" in done.stderr
    assert "ada/first@1 was accepted" in done.stdout
