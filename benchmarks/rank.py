"""How soon a real server gives a rank: `python -m benchmarks.rank author` or `class`."""

import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

import numpy as np

from spades_arena.bots.house.catalogue import HOUSE_BOTS
from spades_arena.bots.starters.files import starter_files
from tests.arena.bots.archives.parcels import zip_of
from tests.commands import ARENA
from tests.servers import Server

from . import class_simulation
from .scale import within

STUDENT = """
import time
from players.textbook import Textbook
from spades_protocol import run

class Student(Textbook):
    def play(self, view):
        until = time.process_time() + {ms} * 1.1 / 1000
        while time.process_time() < until:
            pass
        if view.rng.random() < {carelessness}:
            return view.rng.choice(view.legal_cards)
        return super().play(view)

run(Student)
"""


def rows(server, query):
    with closing(sqlite3.connect(server.data / "arena.sqlite3", timeout=60)) as database:
        return database.execute(query).fetchall()


def upload(server, token, files):
    archive = {"archive": ("bot.zip", zip_of(files))}
    server.request(
        "POST", "submissions/", token, files=archive, data={"name": "bot"}
    ).raise_for_status()


def until_ranked(server, count):
    """The authors' ratings, in the order of their uploads."""
    query = """SELECT elo FROM ladders_rating JOIN submissions_submission s JOIN ladders_entry e
        ON e.id = entry_id AND e.version_id = s.version_id WHERE NOT provisional ORDER BY s.id"""
    while len(ranked := rows(server, query)) < count:
        time.sleep(0.1)
    return [elo for (elo,) in ranked]


def wait_until_busy(server):
    server.wait_for("a house match", lambda: " house/textbook@1, in " in server.log())


def one_author(folder):
    """Against 50 pairs on one core of the same machine, played just before."""
    (bot := folder / "bot.py").write_bytes(starter_files("python")["bot.py"])
    started, core = time.perf_counter(), str(max(os.sched_getaffinity(0)))
    play = ["play", bot, "house/textbook", "--pairs", "50", "--cores", "1"]
    subprocess.run(["taskset", "-c", core, *ARENA, *play], check=True, capture_output=True)
    local = time.perf_counter() - started
    server = Server(folder)
    token = server.add_user("ada")
    with server:
        wait_until_busy(server)
        started = time.perf_counter()
        upload(server, token, starter_files("python"))
        until_ranked(server, 1)
        waited = time.perf_counter() - started
    print(f"A rank took {waited:.1f} s: {waited / local:.2f} times the {local:.1f} s of 50 pairs.")
    return waited / local


def a_class(folder, size=30):
    server, rng = Server(folder), np.random.default_rng(1)
    server.admin("ladder", "open")
    tokens = within(server, "add_people", size)
    paces = [class_simulation.PACES_MS[n % 10] for n in range(size)]
    with server:
        wait_until_busy(server)
        started, workers = time.perf_counter(), server.log().count("is ready")
        for token, ms in zip(tokens, paces, strict=True):
            code = STUDENT.format(ms=ms, carelessness=rng.uniform(0, 0.4)).encode()
            upload(server, token, HOUSE_BOTS["textbook"].files() | {"bot.py": code})
            time.sleep(class_simulation.ARRIVING_SECONDS / size)
        ratings = until_ranked(server, size)
        spent = workers * (time.perf_counter() - started)
    played = rows(
        server,
        """SELECT m.seconds, pairs, max(e.seconds_per_game) FROM matches_match m
        JOIN matches_matchseat s ON match_id = m.id JOIN ladders_entry e USING (version_id)
        WHERE status = 'finished' AND needs_sandbox GROUP BY m.id""",
    )
    seconds, pairs, pace = np.array(played).T
    terms = np.column_stack([np.ones(len(pairs)), 2 * pairs, 2 * pairs * pace])
    start, game, thinking = np.linalg.lstsq(terms, seconds)[0]
    print(
        f"Real: all are ranked after {spent:,.0f} s of worker time. {len(seconds)} matches took "
        f"{seconds.sum():.0f} s, each {start:.2f} s + {game:.3f} s a game + {thinking:.2f} times "
        f"the slower bot's CPU time. So {1 - start / seconds.mean():.0%} is play.\nSimulated:"
    )
    students, costs = list(zip(ratings, paces, strict=True)), class_simulation.Costs()
    runs = [class_simulation.Class(rng, students, costs, workers) for _ in range(20)]
    class_simulation.report([each.until_ranked() for each in runs])


def in_a_new_folder(measure):
    with tempfile.TemporaryDirectory() as folder:
        return measure(Path(folder))


if __name__ == "__main__":
    if sys.argv[1:] == ["class"]:
        in_a_new_folder(a_class)
    else:
        print(f"The median is {median(in_a_new_folder(one_author) for _ in range(3)):.2f}.")
