"""Real Python bots at the far end of gRPC, with no sandbox."""

import os
import textwrap

import psutil
import pytest

from spades_arena.bots.sources import UnpackedBots
from spades_arena.playing.referee.settings import Clock
from spades_arena.playing.streams.clocked_player import ClockedPlayer
from spades_arena.replays.verification import verify
from spades_arena.sandbox.plain import PlainLauncher
from spades_engine import Rules, Seat
from tests.arena.playing.referee.matches import Daring, Witness, play
from tests.commands import write_bot

PATIENT = Clock(reserve_ms=60_000, startup_ms=60_000)


@pytest.fixture
def play_remote(tmp_path):
    """Team a's first bot is a process. The other seats play in this one."""

    def play_remote(body, before="", clock=PATIENT, **terms):
        with UnpackedBots() as unpacked:
            program = unpacked.program(str(write_bot(tmp_path / "bot", body, before)))

            def start(bot, team, seat):
                if team == "a" and seat < Seat.SOUTH:
                    return ClockedPlayer(program, PlainLauncher(), clock, tmp_path)
                return Witness(bot, team, seat)

            return play(player=start, clock=clock, **terms)

    return play_remote


def test_a_bot_plays_the_same_games_over_grpc_as_in_this_process(play_remote):
    body = """
        def blind_nil(self, view): return view.rng.random() < 0.2
        def bid(self, view): return view.rng.choice(view.legal_bids[:5])
        def play(self, view): return str(view.rng.choice(view.legal_cards))
    """
    rules = Rules(blind_nil=True, diamond_two_trump=True, low_club_opening=True, max_hands=2)
    terms = {"a": Daring, "b": Daring, "pairs": 3, "rules": rules}
    assert play_remote(body, **terms).games == play(**terms).games


def test_the_second_games_get_a_fresh_process_and_none_is_left(play_remote):
    played = play_remote("def bid(self, view): print(os.getpid(), '♠'); return 3", tables=1)
    printed = [(note["game"] % 2, note["text"]) for note in played.private["a"]["notes"]]
    processes = {int(text.removesuffix(" ♠")) for _, text in printed}
    assert len(set(printed)) == len(processes) == 2
    assert not processes & {child.pid for child in psutil.Process(os.getpid()).children()}


def failing_in_game_1(statements):
    body = textwrap.indent(statements, " " * 8)
    return f"def bid(self, view):\n    if view.game_number == 1:\n{body}\n    return 3"


def test_a_crash_shows_the_last_output_and_later_games_get_a_new_process(play_remote, tmp_path):
    played = play_remote(failing_in_game_1("print('last words')\nos._exit(7)"), tables=1)
    assert {game: fault.kind for game, fault in played.faults.items()} == {1: "crash"}
    (error,) = played.private["a"]["errors"]
    assert "exited with status 7" in error["text"]
    assert error["text"].endswith("last words")
    assert verify(played.replay(tmp_path / "match.json")).games == 4


@pytest.mark.slow
def test_thinking_past_the_budget_and_the_reserve_is_a_timeout(play_remote):
    clock = Clock(decision_ms=100, reserve_ms=900, startup_ms=60_000)
    played = play_remote(failing_in_game_1("while True: pass"), clock=clock, tables=1)
    assert {game: fault.kind for game, fault in played.faults.items()} == {1: "timeout"}
    assert "drained its whole reserve of 900 ms" in played.private["a"]["errors"][0]["text"]


def test_a_bot_that_cannot_start_is_tried_three_times_and_loses_every_game(play_remote):
    played = play_remote("", before="import no_such_module", pairs=5, tables=1)
    assert [fault.kind for fault in played.faults.values()] == ["crash"] * 10
    assert sum(isinstance(player, ClockedPlayer) for player in played.players) == 3
    assert "No module named 'no_such_module'" in played.private["a"]["errors"][0]["text"]
