"""What is going on when a fault strikes, and what must hold afterwards."""

import json
import secrets
from contextlib import contextmanager, suppress

import psutil

from tests.commands import arena, write_bot

SLOW = "ada/slow"


def add_slow_bot(server):
    """Its matches last a few seconds however fast the machine, and leave the processor free."""
    body = "def play(self, view): time.sleep(0.05); return view.legal_cards[0]"
    client = {"ARENA_URL": server.url, "ARENA_TOKEN": server.add_user("ada")}
    arena("submit", write_bot(server.folder / "slow", body), "--name", "slow", env=client)


def start_tournament(server):
    """Two rounds, so that the final is paired after the fault. The slow bot is in the first."""
    plan = server.folder / "cup.toml"
    plan.write_text(
        f'name = "Cup {secrets.token_hex(4)}"\nformat = "single-elimination"\n'
        f'entrants = ["house/textbook", "{SLOW}", "house/random"]\n'
        "pairs = 1\nextra_pairs = 0\ndecision_ms = 1000\noptions = {max_hands = 1}\n"
    )
    slug = json.loads(server.admin("tournament", plan, "--json").stdout)["slug"]
    return server.rows(f"SELECT id FROM tournaments_tournament WHERE slug = '{slug}'")[0]["id"]


def worker_playing(server, number, attempt=1):
    """Once the match's bots are running in their sandboxes."""

    def playing():
        match = server.match(number)
        assert match["status"] in ("queued", "running"), server.log()
        if match["status"] == "running" and match["attempt"] >= attempt:
            pid = int(match["worker"].rpartition(":")[2])
            for worker in server.parts("spades_workers.worker"):
                with suppress(psutil.Error):
                    names = [child.name() for child in worker.children(recursive=True)]
                    if worker.pid == pid and names.count("bwrap") >= 8:
                        return worker
        return None

    return server.wait_for(f"match {number} to be under way", playing)


@contextmanager
def during_play(server):
    """A tournament and a rated match are under way for the block, which gets the match's id."""
    server.wait_for_workers()
    with server.meddler("queue_on_cue", SLOW) as meddler:
        cup = start_tournament(server)
        [number] = json.loads(meddler.communicate()[0])
    yield number
    server.wait_for_match(number, "finished")

    status = f"SELECT status FROM tournaments_tournament WHERE id = {cup}"
    server.wait_for("the tournament's end", lambda: server.rows(status) == [{"status": "finished"}])
    fixtures = server.rows(
        "SELECT round, wins + draws + losses AS games FROM tournaments_fixture "
        f"WHERE tournament_id = {cup} AND second IS NOT NULL ORDER BY round"
    )
    assert fixtures == [{"round": 1, "games": 2}, {"round": 2, "games": 2}]
    check_all_is_well(server)


def check_all_is_well(server):
    def none(query):
        return lambda: not server.rows(query)

    unfinished = "SELECT id FROM matches_match WHERE status IN ('queued', 'running')"
    server.wait_for("an empty queue", none(unfinished))
    behind = "SELECT id FROM ladders_ladder WHERE fitted_revision < revision"
    server.wait_for("the refit", none(behind))
    assert not server.rows("SELECT id FROM matches_match WHERE faults_a + faults_b > 0")
    assert not server.rows("SELECT id FROM ladders_entry WHERE fault_pause != ''")
    server.admin("audit")
    server.wait_for("health", lambda: server.health().status_code == 200)
