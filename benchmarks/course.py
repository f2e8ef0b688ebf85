"""A class of 120 in 40 groups on a real server: `python -m benchmarks.course`.

With `ranks`, it also has marks by rank, which take 400 more matches.
With `download`, the memory that `arena download --all` needs for 20,000 and 100,000 games.
"""

import csv
import re
import sqlite3
import sys
import time
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from statistics import median

import httpx
import numpy as np
import psutil

from spades_arena.bots.house.catalogue import HOUSE_BOTS
from tests.commands import ARENA, arena

from .rank import STUDENT, rows, upload
from .scale import new_server, within

GROUPS, SIZE = 40, 3
GOAL, RANKS = "beat house/random in 50% of games: 80 marks", "top 10: 20 marks"
PAGES = ("/ladders/cs/", "/api/v1/ladders/cs/goals/")
STAFF_PAGES = ("/admin/ladders/cs/marks/", "/api/v1/ladders/cs/results/")


@contextmanager
def timed(what):
    started = time.perf_counter()
    yield
    print(f"{what}: {time.perf_counter() - started:.1f} s.", flush=True)


def send_form(client, path, **fields):
    client.get(path)
    fields["csrfmiddlewaretoken"] = client.cookies["csrftoken"]
    return client.post(path, data=fields).raise_for_status().text


class Course:
    """Games are of one hand, and the ladder is paused: `benchmarks.rank` measures its ratings."""

    def __init__(self, server, goals):
        self.server, self.tokens = server, []
        ladder = ("ladder", "cs", "--club", "cs", "--group-size", SIZE, "--set", "max_hands=1")
        server.admin(*ladder, "--pause", *(f"--goal={goal}" for goal in goals))
        server.use_short_games("--pause")
        self.staff = server.add_user("teacher", "--staff")
        self.link = re.search("/password/.*", server.admin("link", "teacher").stdout)[0]
        self.students = [(f"Student {n}", f"{n:05}") for n in range(GROUPS * SIZE)]

    def browser(self):
        return httpx.Client(base_url=self.server.url, follow_redirects=True, trust_env=False)

    def post_file(self, route, lines, **data):
        file = {"file": ("list.csv", "\n".join(map(",".join, lines)))}
        answer = self.server.request("POST", route, self.staff, files=file, data=data)
        return answer.raise_for_status().json()

    def enrol(self):
        lines = [(*each, f"Team {n // SIZE}") for n, each in enumerate(self.students)]
        with timed("Importing the roster"):
            added = self.post_file("clubs/cs/roster/", [("Name", "ID", "Group"), *lines])["added"]
        with timed(f"{len(added)} students signing up, one after another"):
            for n, student in enumerate(added):
                self.student = self.browser()
                path = f"/signup/?next={httpx.URL(student['invitation']).path}"
                page = send_form(self.student, path, username=f"s{n}", password="correct horse")
                self.tokens.append(re.search(r'id="token">(\w+)', page)[1])
        self.teacher = self.browser()
        path = self.teacher.get(self.link).url.path
        send_form(self.teacher, path, password1="correct horse", password2="correct horse")

    def hand_in(self):
        waiting = "SELECT id FROM submissions_submission WHERE status != 'finished'"
        with timed(f"{GROUPS} uploads, until the last is validated"):
            for group, carelessness in enumerate(np.linspace(0, 1, GROUPS)):
                code = STUDENT.format(ms=0, carelessness=carelessness).encode()
                files = HOUSE_BOTS["textbook"].files() | {"bot.py": code}
                upload(self.server, self.tokens[group * SIZE + group % SIZE], files)
            while rows(self.server, waiting):
                time.sleep(0.5)
        self.server.admin("ladder", "cs", "--deadline", datetime.now(UTC).isoformat())

    def is_marked(self):
        return not rows(self.server, "SELECT id FROM ladders_goal WHERE decided_revision IS NULL")

    def mark(self):
        while not self.is_marked():
            time.sleep(1)
        totals = """SELECT pairs, count(*), 2 * sum(pairs), sum(seconds) FROM matches_match
            WHERE kind = 'marking' AND status = 'finished' GROUP BY pairs ORDER BY pairs"""
        for pairs, count, games, spent in rows(self.server, totals):
            print(f"{count} matches of {pairs} pairs: {games:,} games, {spent:.0f} s of a worker.")
        results = self.server.request("GET", "ladders/cs/results/", self.staff).text
        people = [row for row in csv.DictReader(results.splitlines()) if row["name"]]
        groups = {(row["group"], row["mark"], row["check"]) for row in people}
        assert (len(people), len(groups)) == (GROUPS * SIZE, GROUPS)
        groups = sorted(groups, key=lambda each: int(each[0].split()[1]))
        print("Marks, from the most careful bot to the least. * is flagged:")
        print(*(mark + "*" * bool(check) for _, mark, check in groups))

    def finish(self):
        for client, paths in ((self.student, PAGES), (self.teacher, STAFF_PAGES)):
            for path in paths:
                times = [client.get(path).raise_for_status().elapsed for _ in range(9)]
                print(f"{path}: {1000 * median(times).total_seconds():.0f} ms.")
        lines = [("Student", "SIS User ID", "Spades"), *((*each, "") for each in self.students)]
        with timed("Filling the gradebook"):
            done = self.post_file("ladders/cs/gradebook/", lines, column="Spades")
        assert done["filled"] == GROUPS * SIZE
        with timed("Closing the season"):
            self.server.request("POST", "ladders/cs/seasons/", self.staff).raise_for_status()
        with timed("Erasing a student"):
            self.server.request("DELETE", "people/s0/", self.staff).raise_for_status()


def a_course(goals):
    with new_server(False, "--workers", 2) as server:
        course = Course(server, goals)
        with server:
            for stage in (course.enrol, course.hand_in, course.mark, course.finish):
                stage()


def fetch(server):
    """Seconds, and the most memory in MB."""
    words = ["download", "--all", "--ladder", "open", "--out", server.folder / "games"]
    started, most = time.perf_counter(), 0
    with psutil.Popen([*ARENA, *words, "--url", server.url]) as command:
        while command.poll() is None:
            most = max(most, command.memory_info().rss)
            time.sleep(0.05)
    assert command.returncode == 0
    return time.perf_counter() - started, most / 2**20


def download(pairs=10):
    """Every match is given the same real replay."""
    for games in (20_000, 100_000):
        with new_server(False, "--only", "web") as server:
            within(server, "fill", 100, games, pairs)
            replay = server.data / "files" / "replay.json.gz"
            arena("play", "house/textbook", "house/novice", "--pairs", pairs, "--out", replay)
            with closing(sqlite3.connect(server.data / "arena.sqlite3")) as database, database:
                database.execute("UPDATE matches_match SET replay = ?", [replay.name])
            with server:
                (seconds, memory), (again, _) = fetch(server), fetch(server)
        print(f"{games:,} games: {seconds:.0f} s and {memory:.0f} MB; again, {again:.0f} s.")


if __name__ == "__main__":
    download() if sys.argv[1:] == ["download"] else a_course(
        [GOAL, *[RANKS] * ("ranks" in sys.argv)]
    )
