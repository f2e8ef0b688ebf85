"""`arena serve` as a host uses it. tests/deployment kills its parts in the middle of play."""

import signal
import socket

import httpx
import pytest

from spades_arena.hosting.startup import _listen
from tests.commands import arena, arena_process
from tests.deployment.services import running
from tests.servers import PATIENCE, Server, is_alive


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "fix"),
    [
        (["--only", "worker"], "run `arena worker`"),
        (["--public-url", "https://spades.example.org/arena"], "with no path"),
        (["--public-url", "https://spades.example.org:port"], "should look like"),
        (["--trust-bots", "--host", "0.0.0.0"], "only on the loopback"),
    ],
)
def test_wrong_use_gets_its_fix(tmp_path, flags, fix):
    said = arena_process("serve", "--data", tmp_path, *flags, status=2, timeout=PATIENCE).stderr
    assert fix in " ".join(said.split())


@pytest.mark.slow
def test_a_public_url_in_the_settings_file_also_rules_out_trusting_bots(tmp_path):
    (tmp_path / "arena.env").write_text("ARENA_PUBLIC_URL=https://spades.example.org\n")
    arena_process(
        "serve", "--data", tmp_path, "--trust-bots", "--port", 0, status=2, timeout=PATIENCE
    )


@pytest.mark.slow
def test_a_busy_port_is_reported_before_anything_starts(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        port = holder.getsockname()[1]
        done = arena_process("serve", "--data", tmp_path / "data", "--port", port, status=1)
    assert f"Port {port} is already in use" in done.stderr
    assert not (tmp_path / "data").exists()


@pytest.mark.full
def test_a_dead_site_is_started_again_and_a_stop_leaves_nothing(tmp_path):
    with Server(tmp_path, "--workers", 1).use_short_games() as server:
        assert "To make the first admin" in server.log()
        server.wait_for("a result", lambda: server.get("matches/?status=finished")["results"])

        site = running("spades_web.site_server", server.process.children(recursive=True))
        for process in site:
            process.kill()
        server.wait_for("the restart", lambda: "The site was killed" in server.log())
        health = httpx.get(f"{server.url}/health/", trust_env=False, timeout=PATIENCE)
        assert (health.json()["status"], health.json()["workers"]) == ("ok", 1)

        status, family = server.stop(signal.SIGTERM)
    assert (status, list(filter(is_alive, family))) == (0, [])
    assert "Traceback" not in server.log()
    assert not list((server.data / "scratch").iterdir())


def test_a_connection_made_before_the_site_has_loaded_is_not_slowed_by_nagle():
    with _listen("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()):
        accepted, _ = listener.accept()
        with accepted:
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


@pytest.mark.slow
def test_a_second_server_on_one_folder_is_refused_and_a_killed_one_frees_its_port(tmp_path):
    with Server(tmp_path, "--workers", 0) as server:
        server.get("server/")
        second = arena("serve", "--port", 0, env=server.env, status=1)
        assert "already running on the data folder" in second.stderr
        assert server.url in server.admin("ladder", "class", "--club", "cs").stdout

        family = server.process.children(recursive=True)
        for parent in (
            *running("spades_web.site_server", server.process.children()),
            server.process,
        ):
            parent.kill()
        server.wait_for("the end of every part", lambda: not any(map(is_alive, family)))
