"""Nothing is lost and nothing is counted twice, whatever fails.

Each test strikes a real server while it plays. `during_play` checks what must hold afterwards.
"""

import errno
import os
import signal

import psutil
import pytest

from tests.deployment.deployments import LEASE_SECONDS, Cluster, Embedded, wait_until_gone
from tests.deployment.scenes import (
    SLOW,
    add_slow_bot,
    check_all_is_well,
    during_play,
    worker_playing,
)
from tests.deployment.services import Service, kill_all
from tests.live_tables import ask, check_views, final_game, play_out
from tests.servers import wait_for

pytestmark = pytest.mark.full
SET_UPS = {"embedded": Embedded, "cluster": Cluster}
PARTS = (
    "spades_workers.worker",
    "spades_workers.scheduler",
    "spades_web.site_server",
    "spades_arena.hosting.jobs",
)


GAVE_UP = "The database is out of reach"
"""By then a result was due, and the worker has tried to store it for as long as a lease lasts."""


def on(set_ups=SET_UPS):
    cases = [pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in set_ups]
    return pytest.mark.parametrize("server", cases, indirect=True)


@pytest.fixture(scope="module")
def running(tmp_path_factory, sandbox):
    """Both set-ups, each started when first wanted, and shared by the tests."""
    servers = {}

    def server(name):
        if name not in servers:
            servers[name] = new = SET_UPS[name](tmp_path_factory.mktemp(name))
            put_replays_on_a_small_disk(new)
            new.start().wait_for_workers()
            add_slow_bot(new)
        return servers[name]

    yield server
    for each in servers.values():
        each.close()


@pytest.fixture
def server(request, running):
    return running(request.param)


def put_replays_on_a_small_disk(server):
    """A tmpfs in a mount namespace of its own, so it needs no root and cannot be left mounted."""
    disk = server.folder / "disk"
    disk.mkdir()
    mount = ["bwrap", "--die-with-parent", "--dev-bind", "/", "/", "--size", 8 << 20, "--tmpfs"]
    holder = Service([*mount, disk, "sleep", "infinity"], server.folder / "disk.log")
    server.enter_context(holder)
    server.files.mkdir(parents=True)
    sleeper = wait_for("the disk", lambda: [p for p in holder.family() if p.name() == "sleep"])
    (server.files / "replays").symlink_to(f"/proc/{sleeper[0].pid}/root{disk}")


@on()
def test_a_worker_is_killed_in_a_match(server):
    with during_play(server) as number:
        worker = worker_playing(server, number)
        sandboxes = worker.children(recursive=True)
        worker.kill()
        wait_until_gone(sandboxes)
    assert server.match(number)["attempt"] >= 2
    assert "stopped answering" in server.match(number)["last_failure"]


@on()
def test_the_scheduler_is_killed(server):
    with during_play(server) as number:
        worker_playing(server, number)
        [scheduler] = server.parts("spades_workers.scheduler")
        scheduler.kill()


@on()
def test_arena_serve_is_killed(server):
    with during_play(server) as number:
        worker_playing(server, number)
        everything = server.processes()
        kill_all(server.leaders())
        wait_until_gone(everything)


@on()
def test_every_process_is_killed_at_once(server):
    with during_play(server) as number:
        worker_playing(server, number)
        everything = server.processes()
        kill_all([*server.leaders(), *(p for module in PARTS for p in server.parts(module))])
        wait_until_gone(everything)


@on()
def test_a_live_table_loses_no_move_whatever_is_killed(server, tmp_path):
    token, seats = server.add_user("guest"), {"N": "house/random", "E": SLOW, "W": "house/novice"}
    table = ask(server, "POST", "tables/", token, json={"seats": seats}).json()["id"]
    blows = [PARTS, ["spades_workers.worker"], ["spades_web.site_server"]]

    def strike(view):
        if blows and view["played"]:
            modules = blows.pop()
            leaders = server.leaders() if modules is PARTS else []
            kill_all(victims := [*leaders, *(p for each in modules for p in server.parts(each))])
            wait_until_gone(victims)

    views = play_out(server, table, token, strike)
    game, seed = final_game(server, views[-1]["match"], tmp_path)
    check_views(views, game, seed)
    assert (blows, views[-1]["result"]["reason"]) == ([], "max-hands")
    server.wait_for_workers()
    check_all_is_well(server)


@on()
def test_the_broker_loses_its_queue(server):
    with during_play(server) as number:
        waiting = server.meddle("queue", SLOW, SLOW, "house/novice")
        server.wait_for("a message that no worker is free for", server.messages)
        server.lose_the_queue()
    assert {server.match(each)["status"] for each in (number, *waiting)} == {"finished"}


@on(["cluster"])
def test_postgresql_crashes_and_restarts(server):
    earlier = server.log().count("Traceback")  # Celery prints one when a test takes Redis away.
    gave_up = server.log().count(GAVE_UP)
    with during_play(server) as number:
        worker_playing(server, number)
        server.postgres.stop(signal.SIGQUIT)
        assert server.health().status_code == 503
        server.wait_for("a worker to give up on it", lambda: server.log().count(GAVE_UP) > gave_up)
        server.postgres.start()
    assert server.log().count("Traceback") == earlier


@on(["cluster"])
def test_a_machine_freezes_with_the_ladder_locked(server):
    with server.meddler("freeze_with_the_ladder_locked") as frozen:
        try:
            server.wait_for("it to stop", lambda: frozen.status() == psutil.STATUS_STOPPED)
            [number] = server.meddle("queue", "house/novice")
            server.wait_for_match(number, "finished")
        finally:
            frozen.kill()
    check_all_is_well(server)


@on()
def test_two_schedulers_run(server):
    before = server.rows("SELECT COALESCE(MAX(id), 0) AS id FROM matches_match")[0]["id"]
    made = f"SELECT status FROM matches_match WHERE id > {before} AND kind = 'ladder'"

    def enough_were_made():
        statuses = [row["status"] for row in server.rows(made)]
        assert statuses.count("queued") + statuses.count("running") <= 3
        return len(statuses) >= 4

    with server.one_more("serve", "--only", "scheduler") as second, during_play(server):
        server.admin("ladder", "open", "--resume")
        server.wait_for("the ladder's matches", enough_were_made)
        server.admin("ladder", "open", "--pause")
        assert second.process.poll() is None
    assert "Traceback" not in second.log()


@on()
def test_a_task_is_delivered_again_and_again(server):
    [number] = server.meddle("queue", SLOW)
    assert all(server.meddle("send_thrice", number))
    finished = server.wait_for_match(number, "finished")
    assert all(server.meddle("send_thrice", number))
    server.wait_for("the messages to be taken", lambda: not server.messages())
    check_all_is_well(server)
    assert server.match(number) == finished
    assert server.log().count(f"Match {number}: ") == 1


@on()
def test_an_expired_attempt_reports(server):
    late = server.meddle("report_late")
    assert late["refused"]
    stored = {file.name for file in server.files.glob(f"replays/0/{late['match']}-*")}
    attempt = server.match(late["match"])["attempt"]
    assert stored == {f"{late['match']}-{attempt}{kind}.json.gz" for kind in ("", ".private")}
    assert attempt > 1
    check_all_is_well(server)


@on()
def test_a_match_outlasts_its_lease_and_the_visibility_timeout(server):
    # On a busy machine a match can end before the third worker has started. A longer one follows.
    for pairs in (4, 12, 32):
        number = server.meddle("queue_long", SLOW, pairs)
        worker_playing(server, number)
        # A worker that starts puts the messages that are overdue back in the queue.
        with server.one_more("worker") as third:
            if isinstance(server, Cluster):
                with server.broker() as broker:
                    server.wait_for("the second delivery", lambda: not broker.hlen("unacked"))
            was_in_play = server.match(number)["status"] == "running"
            server.wait_for("the worker", lambda: "is ready" in third.log())
            assert third.stop(signal.SIGTERM) == 0
        finished = server.wait_for_match(number, "finished")
        assert finished["attempt"] == 1
        if was_in_play:
            break
    assert was_in_play
    assert finished["seconds"] > LEASE_SECONDS
    check_all_is_well(server)


@on()
def test_fifty_matches_of_one_bot_finish_at_once(server):
    def games():
        return server.rows(
            "SELECT wins + draws + losses AS games FROM ladders_rating, ladders_entry, bots_bot "
            "WHERE entry_id = ladders_entry.id AND bot_id = bots_bot.id AND name = 'novice'"
        )[0]["games"]

    before = games()
    assert server.meddle("finish_together", 50) == [0] * 50
    check_all_is_well(server)
    assert games() == before + 100


@on()
def test_the_disk_is_full_when_a_replay_is_saved(server):
    ballast = server.files / "replays" / "ballast"
    with pytest.raises(OSError, match=os.strerror(errno.ENOSPC)):
        ballast.write_bytes(bytes(9 << 20))
    with during_play(server) as number:
        server.wait_for(
            "a save to fail", lambda: "No space" in server.match(number)["last_failure"]
        )
        assert (server.match(number)["replay"], server.match(number)["failures"]) == ("", 0)
        ballast.unlink()
    assert not list(server.files.glob("replays/*/.partial*"))


@on()
def test_a_match_that_always_kills_its_worker_ends_as_failed(server):
    [number] = server.meddle("queue", SLOW)
    for attempt in (1, 2, 3):
        worker_playing(server, number, attempt).kill()
    failed = server.wait_for_match(number, "failed")
    assert (failed["attempt"], failed["wins"], failed["losses"]) == (3, 0, 0)
    [following] = server.meddle("queue", "house/novice")
    server.wait_for_match(following, "finished")
    check_all_is_well(server)


@on()
def test_a_worker_that_is_stopped_gives_its_match_back(server):
    [number] = server.meddle("queue", SLOW)
    worker = worker_playing(server, number)
    family = [worker, *worker.children(recursive=True)]
    worker.terminate()
    wait_until_gone(family)
    finished = server.wait_for_match(number, "finished")
    assert (finished["attempt"], finished["failures"]) == (2, 0)
    check_all_is_well(server)
