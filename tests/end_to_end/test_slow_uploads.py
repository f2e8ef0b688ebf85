"""Real connections that send slowly, stall, or straddle a deadline, against plain `arena serve`."""

import json
import socket
import sqlite3
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from http.client import HTTPResponse

import httpx
import pytest

from tests.deployment.services import running
from tests.servers import PATIENCE, Server

pytestmark = pytest.mark.slow

START = (
    b'--x\r\nContent-Disposition: form-data; name="name"\r\n\r\nbot\r\n'
    b'--x\r\nContent-Disposition: form-data; name="archive"; filename="bot.py"\r\n\r\n'
)
END = b"\r\n--x--\r\n"


def site(folder, **env):
    """It has no worker running, but knows from its set-up that uploads can be run."""
    server = Server(folder, "--workers", 0, env=env)
    server.token = server.add_user("ada")
    return server


@pytest.fixture(scope="module")
def server(tmp_path_factory, sandbox):
    with site(tmp_path_factory.mktemp("site"), ARENA_STALL_SECONDS="600") as server:
        yield server
    assert "Traceback" not in server.log()


class Upload:
    """All but its last bytes are sent at once."""

    def __init__(self, server, stack, size=440_000):
        body = START + b"#" * size + END
        head = (
            f"POST /api/v1/submissions/ HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n"
            f"Authorization: Token {server.token}\r\nContent-Length: {len(body)}\r\n"
            "Content-Type: multipart/form-data; boundary=x\r\n\r\n"
        )
        address = ("127.0.0.1", server.port)
        self._socket = stack.enter_context(socket.create_connection(address, PATIENCE))
        self._socket.sendall(head.encode() + body.removesuffix(END))

    def finish(self):
        self._socket.sendall(END)
        return self

    def answer(self):
        response = HTTPResponse(self._socket)
        response.begin()
        return response.status, json.loads(response.read())


def sql(server, statement, *values):
    with closing(sqlite3.connect(server.data / "arena.sqlite3", timeout=PATIENCE)) as rows, rows:
        return rows.execute(statement, values).fetchall()


def wait_for_arrivals(server, count):
    noted = "SELECT COUNT(*) FROM submissions_arrival"
    server.wait_for(f"{count} arrivals", lambda: sql(server, noted) == [(count,)])


def close_the_ladder(server):
    deadline = datetime.now(UTC).replace(tzinfo=None)
    sql(server, "UPDATE ladders_ladder SET deadline = ?", str(deadline))


def test_a_hundred_slow_uploads_stop_nothing_and_all_count_from_when_they_began(server):
    with ExitStack() as stack:
        uploads = [Upload(server, stack) for _ in range(100)]
        wait_for_arrivals(server, 100)
        for path in ("/health/", "/ladders/open/"):
            assert (
                httpx.get(server.url + path, trust_env=False, timeout=PATIENCE).status_code == 200
            )

        close_the_ladder(server)
        status, late = Upload(server, stack, 10).finish().answer()
        assert (status, "closed at" in late["detail"]) == (400, True)
        assert [each.answer()[0] for each in list(map(Upload.finish, uploads))] == [201] * 100
    wait_for_arrivals(server, 0)


def test_a_body_that_is_too_large_or_comes_in_chunks_gets_its_answer(server):
    headers = {"Authorization": f"Token {server.token}", "Content-Type": "application/json"}

    def post(route, chunks):
        url = f"{server.url}/api/v1/{route}/"
        return httpx.post(url, content=chunks, headers=headers, trust_env=False, timeout=PATIENCE)

    assert post("me/tokens", iter([b'{"name":', b' "x"}'])).status_code == 201
    for route, megabytes, words in (("submissions", 102, "100 MB"), ("me/tokens", 5, "4 MB")):
        assert words in post(route, (bytes(1 << 20) for _ in range(megabytes))).json()["detail"]


def test_downloads_that_are_never_read_stop_nothing(server):
    sql(server, "UPDATE ladders_ladder SET deadline = NULL")
    with ExitStack() as stack:
        status, made = Upload(server, stack, 8 << 20).finish().answer()
        assert status == 201
        request = (
            f"GET /api/v1/bots/ada/bot/versions/{made['version']}/archive/ HTTP/1.1\r\n"
            f"Host: localhost\r\nAuthorization: Token {server.token}\r\n\r\n"
        )
        for _ in range(10):
            idle = stack.enter_context(
                socket.create_connection(("127.0.0.1", server.port), PATIENCE)
            )
            idle.sendall(request.encode())
            assert idle.recv(12) == b"HTTP/1.1 200"
        assert server.get("me/", server.token)["name"] == "ada"


@pytest.mark.full
def test_a_stalled_upload_is_timed_out_and_one_that_outlasts_the_grace_is_late(tmp_path, sandbox):
    settings = {"ARENA_STALL_SECONDS": "3", "ARENA_UPLOAD_GRACE_SECONDS": "0"}
    with site(tmp_path, **settings) as server, ExitStack() as stack:
        server.get("server/")
        stalled, slow = Upload(server, stack), Upload(server, stack)
        wait_for_arrivals(server, 2)
        close_the_ladder(server)
        assert "closed at" in slow.finish().answer()[1]["detail"]
        status, said = stalled.answer()
        assert (status, "stalled" in said["detail"]) == (408, True)
        wait_for_arrivals(server, 0)


def test_a_connection_that_stands_still_is_closed(tmp_path, sandbox):
    with site(tmp_path, ARENA_STALL_SECONDS="2") as server, ExitStack() as stack:
        server.get("server/")
        assert Upload(server, stack, 20 << 20).finish().answer()[0] == 201
        head = f"HTTP/1.1\r\nHost: localhost\r\nAuthorization: Token {server.token}\r\n"
        still = []
        for sent in (
            "",
            f"GET / {head}",
            f"GET /health/ {head}\r\nGET /hea",
            f"GET /api/v1/bots/ada/bot/versions/1/archive/ {head}\r\n",
        ):
            still.append(stack.enter_context(socket.create_connection(("127.0.0.1", server.port))))
            still[-1].sendall(sent.encode())
        ports = {each.getsockname()[1] for each in still}

        def held():
            family = server.process.children(recursive=True)
            sites = running("spades_web.site_server", family)
            return ports & {c.raddr.port for p in sites for c in p.net_connections() if c.raddr}

        server.wait_for("the connections", held)
        server.wait_for("their end", lambda: not held())
    assert "Traceback" not in server.log()
