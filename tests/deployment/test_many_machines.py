"""The Compose file's parts with S3 and no shared disk, behind the manual's TLS proxy."""

import os
import re
import signal
import ssl
import subprocess
from contextlib import ExitStack
from datetime import timedelta

import httpx
import pytest

from tests.checkout import ROOT
from tests.commands import ARENA, arena, arena_json, write_bot
from tests.deployment.deployments import LEASE_SECONDS, QUIET_LADDER, SETTINGS, Cluster, Embedded
from tests.deployment.scenes import check_all_is_well
from tests.deployment.services import S3, free_port, tls_proxy
from tests.servers import PATIENCE, wait_for
from tests.toolchains import MAKE_THE_BOT, add_shell_toolchain, scripted, write_files

pytestmark = [pytest.mark.full, pytest.mark.xdist_group("many-machines")]


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with S3(tmp_path_factory.mktemp("s3") / "store") as store:
        yield store


@pytest.fixture(scope="module")
def server(tmp_path_factory, store, sandbox):
    folder, port = tmp_path_factory.mktemp("machines"), free_port()
    public = f"https://127.0.0.1:{port}"
    settings = SETTINGS | store.settings | {"ARENA_PUBLIC_URL": public}
    manual = (ROOT / "docs" / "operating.md").read_text()
    with Cluster(folder, settings, shared_disk=False) as server:
        # The parts start on an empty database, as on the first `docker compose up`.
        server.start_services().start_parts()
        location = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
        location = location.replace("http://127.0.0.1:8000", server.url)
        server.enter_context(tls_proxy(folder / "proxy", port, location))
        server.public, server.certificate = public, folder / "proxy" / "certificate.pem"
        server.admin(*QUIET_LADDER)
        server.wait_for_workers()
        yield server


def browser_for(server):
    trust = ssl.create_default_context(cafile=server.certificate)
    return httpx.Client(base_url=server.public, verify=trust, trust_env=False, timeout=PATIENCE)


@pytest.fixture(scope="module")
def ada(server):
    """The environment of an author whose bot has been accepted and has played."""
    client = {"ARENA_URL": server.public, "ARENA_TOKEN": server.add_user("ada")}
    client |= {"SSL_CERT_FILE": str(server.certificate), "no_proxy": "127.0.0.1"}
    bot = write_bot(server.folder / "bot", "def bid(self, view): print('Hmm'); return 3")
    (bot / "weights").write_bytes(os.urandom(2 << 20))  # Over nginx's usual limit.
    assert server.public in arena("submit", bot, "--name", "plain", env=client).stdout
    [server.played] = server.meddle("queue", "ada/plain")
    server.wait_for_match(server.played, "finished")
    return client


def test_each_health_check_passes_and_a_stale_part_fails_its_own(server):
    for container in ("postgres", "redis", *server.containers):
        server.wait_for(container, lambda name=container: server.is_healthy(name))
    assert server.health().json()["workers"] == 2

    assert server.containers["scheduler"].stop(signal.SIGTERM) == 0
    os.utime(server.folder / "scheduler" / "scheduler.alive", (0, 0))
    assert not server.is_healthy("scheduler")
    server.wait_for("the scheduler", lambda: server.is_healthy("scheduler"))


def test_djangos_deployment_check_is_clean(server):
    assert "no issues" in server.admin("check", "--deploy", "--fail-level", "WARNING").stdout


def test_the_first_admin_signs_up_through_the_proxy(server):
    link = re.search(r"first admin, open (\S+)", server.log())[1]
    with browser_for(server) as browser:
        page = browser.get(link).raise_for_status()
        assert "max-age" in page.headers["Strict-Transport-Security"]
        form = {"username": "host", "password": "a long walk home"}
        form["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
        answer = browser.post(link, data=form, headers={"Origin": server.public})
        assert answer.status_code == 302
        assert {cookie.name for cookie in browser.cookies.jar if cookie.secure} >= {"sessionid"}
        assert browser.get("/admin/").status_code == 200
    plain = httpx.get(server.url, headers={"X-Forwarded-Proto": "http"}, trust_env=False)
    assert plain.headers["Location"].startswith("https://")


def test_an_upload_is_played_and_downloaded_with_no_shared_disk(server, store, ada, tmp_path):
    replay = tmp_path / "replay.json"
    arena("download", server.played, "--out", replay, env=ada)
    arena("replay", "verify", replay)
    assert "Hmm" in replay.read_text()
    assert server.match(server.played)["replay"] in store.names()
    stored = store.client().head_object(Bucket="arena", Key=server.match(server.played)["replay"])
    assert "gzip" not in stored.get("ContentEncoding", "")
    assert not list(server.folder.glob("*/files"))
    check_all_is_well(server)


def test_source_is_built_by_the_one_machine_that_can_though_it_is_killed(server, ada, tmp_path):
    add_shell_toolchain(server.folder / "worker-2" / "toolchains")
    with browser_for(server) as browser:
        server.wait_for("the offer", lambda: browser.get("/api/v1/server/").json()["toolchains"])
    bot = write_files(tmp_path / "built", scripted(f"echo Begun; sleep 3; {MAKE_THE_BOT}"))
    upload = arena_json("submit", bot, "--source", "--no-wait", env=ada)

    def row():
        return server.rows(f"SELECT * FROM submissions_submission WHERE id = {upload['id']}")[0]

    server.wait_for("the build", lambda: "Begun" in row()["build_log"])
    server.containers["worker-2"].stop(signal.SIGKILL)
    server.wait_for("its end", lambda: row()["status"] == "finished")
    assert (row()["failed_step"], row()["attempt"]) == ("", 2)
    server.containers["worker-2"].stop(signal.SIGTERM)
    [number] = server.meddle("queue", "ada/built")
    wait_for("the other machine", lambda: server.match(number)["status"] == "finished")
    check_all_is_well(server)


def test_a_worker_that_cannot_see_the_files_refuses_to_start(server):
    done = arena("worker", env=server.env | {"ARENA_S3_BUCKET": ""}, status=1)
    assert "Give it the same ARENA_S3_BUCKET" in done.stderr


def everything_in(server):
    query = "SELECT id, status, seed, wins, losses, replay FROM matches_match ORDER BY id"
    return server.rows(query), server.rows("SELECT * FROM ladders_meeting ORDER BY id")


def test_a_backup_moves_the_server_to_one_machine_and_back(server, ada, tmp_path):
    check_all_is_well(server)
    backup = tmp_path / "arena.zip"
    server.admin("backup", backup)
    assert backup.stat().st_mode & 0o077 == 0

    with ExitStack() as stack:
        small = stack.enter_context(Embedded(tmp_path / "small"))
        small.admin("restore", backup)
        assert everything_in(small) == everything_in(server)
        assert "overwrites nothing" in small.admin("restore", backup, status=1).stderr

        large = stack.enter_context(Cluster(tmp_path / "large")).start_services()
        source, target = (os.environ | each.env for each in (small, large))
        piped = subprocess.check_output([*ARENA, "admin", "backup", "-"], env=source)
        subprocess.run([*ARENA, "admin", "restore", "-"], env=target, input=piped, check=True)
        for table in ("matches_match", "accounts_token", "bots_version", "ladders_ratingpoint"):
            query = f"SELECT * FROM {table} ORDER BY id"
            assert large.rows(query) == server.rows(query)

        large.start_parts()
        arena("download", server.played, cwd=tmp_path, env=ada | {"ARENA_URL": large.url})
        [number] = large.meddle("queue", "ada/plain")
        large.wait_for_match(number, "finished")
        check_all_is_well(large)


def test_matches_wait_while_the_store_is_down(server, store, ada):
    store.stop(signal.SIGTERM)
    [number] = server.meddle("queue", "ada/plain")
    server.wait_for("a fourth attempt", lambda: server.match(number)["attempt"] > 3)
    assert "storage failed" in server.admin("audit", status=1).stderr
    store.start()
    assert server.wait_for_match(number, "finished")["failures"] == 0
    check_all_is_well(server)


def test_a_store_that_is_slower_than_a_lease_costs_no_attempt(server, store, ada):
    def lease(number):
        return server.match(number)["lease_until"]

    store.process.suspend()
    try:
        [number] = server.meddle("queue", "ada/plain")
        first = server.wait_for_match(number, "running")["lease_until"]
        renewed = first + timedelta(seconds=1.5 * LEASE_SECONDS)
        server.wait_for("the first lease to be long past", lambda: lease(number) > renewed)
    finally:
        store.process.resume()
    assert server.wait_for_match(number, "finished")["attempt"] == 1


def test_pruning_empties_the_store_of_replays(server, store, ada):
    check_all_is_well(server)
    server.admin("prune", "--days", 0)
    assert {name.partition("/")[0] for name in store.names()} == {"archives"}
    server.admin("audit")
