"""Seating the gallery's bots, and running small scripts in a sandbox."""

import os
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from spades_arena.bots.house.players.textbook import Textbook
from spades_arena.playing.referee.in_process import InProcessPlayer
from spades_arena.playing.referee.referee import Referee
from spades_arena.playing.referee.settings import Clock, MatchSettings
from spades_arena.playing.streams.clocked_player import ClockedPlayer
from spades_arena.replays.faults import Fault
from spades_arena.sandbox.hierarchies import GROUP_PREFIX, find_hierarchies
from spades_arena.sandbox.program import Program
from spades_engine import Rules, Seat

GALLERY = Path(__file__).parent / "gallery"
PATIENT = Clock(reserve_ms=60_000, startup_ms=60_000)


def readable_folder(parent):
    folder = Path(tempfile.mkdtemp(dir=parent))
    folder.chmod(0o755)
    return folder


def exhibit(parent, name, *arguments):
    folder = readable_folder(parent)
    for file in {"honest.py", "raw.py", f"{name}.py"}:
        Path(shutil.copy(GALLERY / file, folder)).chmod(0o755)
    return Program(name, folder, ("python", "-B", f"{name}.py", *map(str, arguments)), "")


def settings(clock=PATIENT):
    return MatchSettings(1, Rules(max_hands=1), "gallery", 1, clock)


@dataclass
class Played:
    fault: Fault | None
    error: str
    log: str
    opponents_text: dict
    opponents_cpu: float


def play_hand(launcher, programs, clock=PATIENT, startup=PATIENT):
    """One game of one hand. Team a is NS, and the house fills the other seats in this process."""
    tables = []
    with tempfile.TemporaryDirectory() as scratch:

        def start(team, seat):
            if seat not in programs:
                return InProcessPlayer(Textbook)
            own_clock = startup if seat is Seat.NORTH else PATIENT
            return ClockedPlayer(programs[seat], launcher, own_clock, Path(scratch))

        referee = Referee(settings(clock), start, tables.append)
        referee.play_half([1], "a")
    (table,) = tables
    text = referee.private["a"].encode()
    return Played(
        table.fault,
        "".join(entry["text"] for entry in text.get("errors", ())),
        "".join(entry["text"] for entry in text.get("logs", ())),
        referee.private["b"].encode(),
        referee.cpu_seconds["b"],
    )


def run_inside(launcher, parent, *command):
    """How a command ended in a sandbox, and what it printed."""
    folder = readable_folder(parent)
    process = launcher.launch(Program("", folder, command, ""), folder / "none")
    try:
        assert process.has_ended(within=120)
        ending = process.ending()
    finally:
        process.kill()
    return ending, process.output.text()


def printed_by(launcher, parent, script):
    ending, output = run_inside(launcher, parent, "python", "-c", script)
    assert ending == "exited with status 0", output
    return output.strip()


def groups_of(pid, hierarchies=None):
    found = hierarchies or find_hierarchies()
    parents = filter(None, (found.unified, *found.legacy.values()))
    return [group for parent in parents for group in parent.glob(f"{GROUP_PREFIX}{pid}-*")]


def own_groups():
    return groups_of(os.getpid())
