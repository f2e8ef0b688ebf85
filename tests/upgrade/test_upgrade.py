"""What a released version stored still opens, whole. Each release has a folder beside this file."""

import csv
import gzip
import json
import shutil
import signal
from contextlib import ExitStack

import httpx
import psycopg
import pytest
import redis

from tests.commands import ARENA
from tests.deployment.services import Postgres, Service, answers, free_port
from tests.servers import PATIENCE, Server

pytestmark = pytest.mark.slow

FIRST_RELEASE = "4a8f2cb"


def recorded(release):
    return json.loads(gzip.decompress((release / "expected.json.gz").read_bytes()))


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def site(folder, stack, database):
    """With no scheduler, so only a message that was already in the broker can start a job."""
    server = Server(folder, "--only", "web")
    if database == "postgresql":
        postgres = Postgres(folder / "postgres.log", free_port(), "arena", "arena", "arena")
        server.env["DATABASE_URL"] = stack.enter_context(postgres).url
    return server


def move_to_a_cluster(server, stack, release):
    """Its rows as PostgreSQL held them, and its messages in Redis."""
    with psycopg.connect(server.env["DATABASE_URL"]) as database:
        database.execute(gzip.decompress((release / "postgresql.sql.gz").read_bytes()))
    (server.data / "arena.sqlite3").unlink()
    port = free_port()
    command = ["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""]
    stack.enter_context(Service(command, server.folder / "redis", is_ready=lambda: answers(port)))
    server.env["ARENA_BROKER_URL"] = f"redis://127.0.0.1:{port}/0"
    with redis.Redis(port=port) as broker:
        for message in sorted(server.data.glob("broker/*.msg")):
            broker.lpush("arena", message.read_text())
            message.unlink()


def within(found, expected):
    """`found` without the keys that later releases have added."""
    if isinstance(found, dict) and isinstance(expected, dict):
        return {key: within(found[key], expected[key]) for key in found if key in expected}
    if isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        return [within(*pair) for pair in zip(found, expected, strict=True)]
    return pytest.approx(found) if isinstance(found, float) else found


def by_bot(row):
    return row["member"], row["bot"]


def without_the_wait(row):
    """Why an upload waits depends on the workers' register, which a backup leaves out."""
    return row | {"progress": None} if "queue_position" in row else row


def corrected(row):
    """The first release's, without what has been corrected since, and a reworded sentence.

    That release left provisional bots out of the others' ranks, and so out of the table's order.
    It also exported a rating for a version with no games. The champion is a newer house bot, which
    the list of bots gains, and no ladder of that release's.
    """
    if "results" in row:
        newer = [e for e in row["results"] if e.get("bot") == "house/champion" and not e["entries"]]
        row["results"] = [each for each in row["results"] if each not in newer]
    if "best_rank" in row:
        row |= dict.fromkeys(("rank", "best_rank", "worst_rank"))
    if row.get("games") == "0":
        row |= dict.fromkeys(("elo", "low", "high"))
    if "results" in row and all("best_rank" in each for each in row["results"]):
        row["results"].sort(key=lambda each: each["bot"])
    return row | {"tie_breaks": "tie_breaks" in row}


def parsed(release, route, text):
    as_now = corrected if release.name == FIRST_RELEASE else without_the_wait
    if not route.endswith("/results/") or text.startswith("{"):
        return json.loads(text, object_hook=as_now)
    return sorted(map(as_now, csv.DictReader(text.splitlines())), key=by_bot)


def assert_the_same_answers(server, release):
    """To authors, to staff, and to anyone who is suspended, each with their old token."""
    stored = recorded(release)
    with httpx.Client(
        base_url=f"{server.url}/api/v1/", trust_env=False, timeout=PATIENCE
    ) as client:
        for name, routes in stored["answers"].items():
            headers = {"Authorization": f"Token {stored['tokens'][name]}", "Host": "localhost"}
            for route, (status, text) in routes.items():
                if (release.name, name, route) == (FIRST_RELEASE, "ada", "ladders/class/results/"):
                    continue  # A club's export is now for staff alone.
                answer, expected = client.get(route, headers=headers), parsed(release, route, text)
                assert answer.status_code == status, (name, route)
                found = parsed(release, route, answer.text)
                assert within(found, expected) == expected, (name, route)


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_data_folder_opens_and_the_jobs_in_its_broker_run(
    tmp_path, stack, sandbox, release, database
):
    server = site(tmp_path, stack, database)
    shutil.unpack_archive(next(release.glob("data-folder.*")), server.data)
    if database == "postgresql":
        move_to_a_cluster(server, stack, release)
    assert_the_same_answers(stack.enter_context(server), release)

    stored = recorded(release)
    upload, matches = stored["waiting"].pop("submission"), stored["waiting"].values()

    def found(route, numbers):
        return [server.get(f"{route}/{number}/", stored["tokens"]["ada"]) for number in numbers]

    worker = stack.enter_context(Service([*ARENA, "worker"], tmp_path / "worker", env=server.env))
    server.wait_for("the matches", lambda: all(m["finished_at"] for m in found("matches", matches)))
    assert worker.stop(signal.SIGTERM) == 0
    assert found("submissions", [upload])[0]["status"] == "accepted"
    for match in found("matches", matches):
        assert (match["status"], match["faults"]) == ("finished", {"a": 0, "b": 0})
    assert "Faults: none" in server.admin("audit").stdout


@pytest.mark.parametrize(
    ("release", "database"),
    [
        ("4a8f2cb", "sqlite"),
        ("4a8f2cb", "postgresql"),
        ("2e63cf7", "sqlite"),
        pytest.param("2e63cf7", "postgresql", marks=pytest.mark.full),
    ],
    indirect=["release"],
)
def test_a_backup_restores(tmp_path, stack, release, database):
    server = site(tmp_path, stack, database)
    server.admin("restore", release / "backup.zip")
    assert_the_same_answers(stack.enter_context(server), release)


@pytest.mark.full
@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_backup_restores_into_empty_tables_of_this_release(tmp_path, stack, release, database):
    server = site(tmp_path, stack, database)
    server.admin("migrate")
    server.admin("restore", release / "backup.zip")
    assert_the_same_answers(stack.enter_context(server), release)
    assert "Faults: none" in server.admin("audit").stdout
