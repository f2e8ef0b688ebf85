import json
import os
import signal
import subprocess
import sys

import psutil
import pytest

from spades_arena import HostError, UsageError, self_play
from spades_arena.playing.matches import match
from spades_arena.sandbox.interrupts import interrupts_held
from spades_protocol import Bot
from tests.arena.api.ctrl_c import interrupted
from tests.arena.api.replays import games_in
from tests.commands import arena, write_bot
from tests.servers import wait_for

ENDLESS = ("play", "house/random", "house/random", "--pairs", 10**6, "--cores", 2)


class Deserter(Bot):
    def bid(self, view):
        os._exit(1)


@pytest.mark.usefixtures("house_in_process")
@pytest.mark.slow
def test_two_cores_give_the_games_notes_and_errors_of_one(tmp_path, sandbox):
    bot = write_bot(
        tmp_path / "chatty",
        """
        def bid(self, view):
            print("thinking of", view.seed)
            return 99 if view.game_number == 4 else view.rng.randint(1, 4)
        """,
    )
    flags = ("--pairs", 5, "--set", "max_hands=2", "--seed", "s", "--sandbox", "--logs", "--json")
    one, two = (
        arena("play", bot, "house/random", *flags, "--cores", n, "--out", tmp_path / f"{n}.json")
        for n in (1, 2)
    )
    assert games_in(tmp_path / "1.json") == games_in(tmp_path / "2.json")
    first, second = (json.loads((tmp_path / f"{n}.json").read_text()) for n in (1, 2))
    for section in ("notes", "errors"):
        assert first["private"]["a"][section] == second["private"]["a"][section]
    for key in ("wins", "elo", "decisions", "faults", "isolation"):
        assert json.loads(one.stdout)[key] == json.loads(two.stdout)[key]
    assert sorted(one.stderr.splitlines()) == sorted(two.stderr.splitlines()) != []


@pytest.mark.parametrize(("pairs", "cores"), [(1, 1), (63, 1), (64, 2), (5000, 8)])
def test_only_a_long_match_takes_every_core(pairs, cores, monkeypatch):
    monkeypatch.setattr(match, "usable_cores", lambda: 8)
    assert match.cores_for(pairs) == cores


def test_every_pair_goes_to_one_core_and_no_core_is_idle():
    assert [list(share) for share in match.share_out(5, 2)] == [[1, 3, 5], [2, 4]]
    assert len(match.share_out(3, 8)) == 3
    with pytest.raises(UsageError, match="cores must be"):
        match.share_out(3, 0)


def descendants(process, word):
    def has_word(child):
        try:
            return any(word in part for part in child.cmdline())
        except psutil.Error:
            return False

    return list(filter(has_word, psutil.Process(process.pid).children(recursive=True)))


@pytest.mark.slow
@pytest.mark.parametrize(
    "how",
    [
        signal.SIGINT,
        *(pytest.param(how, marks=pytest.mark.full) for how in (signal.SIGTERM, signal.SIGKILL)),
    ],
    ids=lambda s: s.name,
)
def test_no_sandbox_outlives_a_match_that_is_stopped(how, sandbox):
    with interrupted(*ENDLESS, "--sandbox", how=how) as process:
        # A sandbox is three processes, and each of two cores has four.
        wait_for("the sandboxes", lambda: len(descendants(process, "bot.py")) >= 24)


@pytest.mark.slow
def test_ctrl_c_is_quiet_while_the_referees_are_still_starting():
    with interrupted(*ENDLESS, "--no-sandbox") as process:
        wait_for("a referee", lambda: descendants(process, "spawn_main"))


def test_ctrl_c_waits_for_a_sandbox_that_is_half_made():
    steps = []

    def start():
        with interrupts_held():
            signal.raise_signal(signal.SIGTERM)
            steps.append("made")

    before = signal.signal(signal.SIGTERM, lambda *_: steps.append("stopped"))
    try:
        start()
    finally:
        signal.signal(signal.SIGTERM, before)
    assert steps == ["made", "stopped"]


@pytest.mark.slow
def test_a_core_that_dies_fails_the_match_and_is_nobodys_loss():
    with pytest.raises(HostError, match="ended before its games did"):
        self_play(Deserter, pairs=2, cores=2)


def test_an_error_on_one_core_reaches_the_user_as_it_is(tmp_path):
    (tmp_path / "bot.toml").write_text('run = ["./start"]')
    (tmp_path / "start").write_text("#!/no/such/interpreter\n")
    flags = ("--pairs", 2, "--no-sandbox")
    one, two = (
        arena("play", tmp_path, "house/random", *flags, "--cores", n, status=1) for n in (1, 2)
    )
    assert one.stderr == two.stderr
    assert one.stderr.startswith("Error: ")


@pytest.mark.full
def test_a_script_can_send_its_own_class_to_other_cores(tmp_path):
    (tmp_path / "script.py").write_text(
        "import spades_arena, spades_protocol\n"
        "class Mine(spades_protocol.Bot):\n"
        "    def bid(self, view): return 3\n"
        "    def play(self, view): return view.rng.choice(view.legal_cards)\n"
        "if __name__ == '__main__':\n"
        "    one, two = (spades_arena.self_play(Mine, seed='s', cores=n) for n in (1, 2))\n"
        "    assert one.games == two.games and not one.faults('a')\n"
    )
    subprocess.run([sys.executable, tmp_path / "script.py"], check=True)
