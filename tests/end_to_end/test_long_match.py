"""One worker, and a match that would keep it for an hour."""

import sqlite3
from contextlib import closing

import pytest

from tests.commands import arena, write_bot
from tests.servers import Server

SLOW_ON_LISTS = """
    @classmethod
    def decide_all(cls, bots, views):
        time.sleep(0.03 * len(views) * (len(views) > 4))
        return super().decide_all(bots, views)
"""


@pytest.mark.full
def test_an_upload_and_a_tournament_go_ahead_while_it_plays_on(sandbox, tmp_path):
    server = Server(tmp_path / "server", "--workers", 1)
    server.admin("ladder", "open", "--pause")
    token = server.add_user("grace", "--staff")

    def post(route, **given):
        return server.request("POST", route, token, json=given).raise_for_status().json()

    def submit(name, body=""):
        arena("submit", write_bot(tmp_path / name, body), "--name", name, env=server.as_user(token))

    with server:
        submit("slow", SLOW_ON_LISTS)
        match = f"matches/{post('challenges/', a='slow', b='slow', pairs=50)['id']}/"
        server.wait_for("the match", lambda: server.get(match)["status"] == "running")
        field = ["house/novice", "house/random"]
        post("tournaments/", name="Cup", format="round-robin", pairs=1, entrants=field)
        submit("quick")
        server.wait_for("the end", lambda: server.get("tournaments/cup/")["status"] == "finished")
        with closing(sqlite3.connect(server.data / "arena.sqlite3")) as rows:
            first = rows.execute("SELECT status, attempt, failures FROM matches_match ORDER BY id")
            assert first.fetchone() == ("running", 1, 0)
        assert post(f"{match}cancel/")["status"] == "cancelled"
        server.wait_for("the worker to stop it", lambda: "no longer this worker's" in server.log())
