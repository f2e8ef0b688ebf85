"""The steps of a validation, and what a failure at each one shows."""

import re

import pytest

from spades_arena.bots.sources import UnpackedBots
from spades_arena.playing.referee.settings import Clock
from spades_arena.playing.validation.steps import STEPS
from spades_arena.playing.validation.trial import validate
from spades_engine import Rules
from tests.arena.sandbox.seats import PATIENT
from tests.commands import arena, arena_json, write_bot

ONE_ANSWER_ONLY = """
    @classmethod
    def decide_all(cls, bots, views): return [bots[0].decide(views[0])]
"""


@pytest.fixture
def verdict_on(sandbox, tmp_path):
    def verdict(body="", before="", rules=None, clock=PATIENT):
        steps = []
        with UnpackedBots() as unpacked:
            program = unpacked.program(str(write_bot(tmp_path / "bot", body, before)))
            found = validate(program, sandbox, rules or Rules(), clock, steps.append)
        assert steps == list(STEPS)[: len(steps)]
        assert steps[-1] == (found.failed_step or "game")
        return found

    return verdict


def test_a_sound_bot_is_taken_through_every_step(tmp_path):
    done = arena("check", write_bot(tmp_path))
    assert re.fullmatch(r"It used .* of a budget of 50 ms\..*\nPassed\.\n", done.stdout)
    told = [line for line in done.stderr.splitlines() if line.startswith("Checking")]
    assert told == [f"Checking that {step}" for step in STEPS.values()]


@pytest.mark.parametrize(
    ("step", "body", "cause"),
    [
        ("bids", "def bid(self, view): return 14", "14"),
        ("bids", "def bid(self, view): return 1 / 0", "ZeroDivisionError"),
        ("cards", "def play(self, view): pass", "Is a return missing?"),
        ("cards", "def play(self, view): return view.unseen_cards[0]", "Legal: "),
        ("cards", "def play(self, view): os._exit(3)", "exited with status 3"),
        ("list", ONE_ANSWER_ONLY, "decide_all() returned 1 moves"),
        ("game", "def bid(self, view): return [3][view.hand_number - 1]", "IndexError"),
    ],
)
def test_a_failure_names_its_step_and_its_cause(verdict_on, step, body, cause):
    verdict = verdict_on(body)
    assert verdict.failed_step == step
    assert f'Failed at the step "{step}"' in verdict.reason
    assert cause in verdict.reason


@pytest.mark.slow
def test_a_bot_that_sleeps_only_on_long_lists_fails(verdict_on):
    sleeper = """
        @classmethod
        def decide_all(cls, bots, views):
            time.sleep(170 * (len(views) == 32))
            return super().decide_all(bots, views)
    """
    verdict = verdict_on(sleeper, clock=Clock(5, 150))
    assert verdict.failed_step == "list"
    assert "asleep or waiting" in verdict.reason


@pytest.mark.slow
def test_a_bot_that_never_dials_fails_at_hello(verdict_on):
    waiting = "print('loading'); time.sleep(60)"
    verdict = verdict_on(before=waiting, clock=Clock(startup_ms=700))
    assert (verdict.failed_step, verdict.output.splitlines()[0]) == ("hello", "loading")
    assert "It was at line 3 of bot.py, in <module>." in verdict.reason
    assert "must dial ARENA_ADDRESS" in verdict.reason


def test_a_syntax_error_is_not_hidden_behind_advice(verdict_on):
    reason = verdict_on(before="def broken(:").reason
    assert "SyntaxError" in reason
    assert "ARENA_ADDRESS" not in reason


@pytest.mark.parametrize(
    ("where", "loop"),
    [
        ("--sandbox", "while True: view.rng.random()"),
        ("--no-sandbox", "while True: view.rng.random()"),
        ("--sandbox", "sum(iter(int, 1))  # The interpreter never gets a turn."),
    ],
)
def test_an_endless_loop_is_told_its_line(sandbox, tmp_path, where, loop):
    write_bot(tmp_path, f"def bid(self, view):\n    {loop}")
    reason = arena_json("check", tmp_path, where, "--reserve-ms=150", status=1)["reason"]
    assert "ran out of time before replying. It was at line 9 of bot.py, in bid." in reason
    assert "drained its whole reserve of 150 ms" in reason


@pytest.mark.full
def test_a_bot_over_its_budget_is_warned_and_then_told_that_it_drained_its_reserve(verdict_on):
    slow = """
        def decide(self, view):
            until = time.process_time() + 0.02
            while time.process_time() < until: pass
            return super().decide(view)
    """
    (warning,) = verdict_on(slow, clock=Clock(10, 2000)).warnings
    assert "its reserve of 2,000 ms will run out after about" in warning
    assert "had drained its reserve from 200 ms" in verdict_on(slow, clock=Clock(10, 200)).reason


def test_a_bot_sees_its_budget_and_its_reserve(verdict_on):
    verdict = verdict_on(
        "def bid(self, view): raise Exception(view.budget_ms, view.reserve_ms)",
        clock=Clock(70, 9000),
    )
    assert "Exception: (70, 9000)" in verdict.reason


def test_a_signal_is_named(verdict_on):
    verdict = verdict_on(before="print('last words'); os.abort()")
    assert verdict.failed_step == "start"
    assert "was killed by signal SIGABRT" in verdict.reason
    assert verdict.output.startswith("last words\n")


def test_the_game_is_played_under_the_given_rules(verdict_on):
    always_nil = "def bid(self, view): return 0"
    assert verdict_on(always_nil).passed
    assert verdict_on(always_nil, rules=Rules(nil=False)).failed_step == "bids"


@pytest.mark.parametrize("where", ["--sandbox", "--no-sandbox"])
def test_a_bot_that_prints_one_line_and_exits_shows_that_line_once(sandbox, tmp_path, where):
    (tmp_path / "hello.py").write_text(r"print('Hello, \x1b[2Jworld')")
    said = arena("check", tmp_path / "hello.py", where, status=1).stdout
    assert "exited with status 0" in said
    assert said.count(r"Hello, \x1b[2Jworld") == 1


def test_what_a_bot_printed_before_an_error_is_shown(tmp_path):
    bot = write_bot(tmp_path, "def play(self, view): print('thinking')")
    assert "The bot's output:\n    thinking\n" in arena("check", bot, status=1).stdout


def test_a_refused_archive_is_a_verdict_too(tmp_path):
    (tmp_path / "bot.zip").write_text("not a zip")
    verdict = arena_json("check", tmp_path / "bot.zip", status=1)
    assert (verdict["passed"], verdict["failed_step"]) == (False, "start")
    assert "not an archive" in verdict["reason"]
