"""Real connections that send slowly, stall, or straddle a deadline, against plain `arena serve`."""

import json
import socket
import sqlite3
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from http.client import HTTPResponse

import httpx
import pytest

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

    def post(chunks):
        url = f"{server.url}/api/v1/me/tokens/"
        return httpx.post(url, content=chunks, headers=headers, trust_env=False, timeout=PATIENCE)

    assert post(iter([b'{"name":', b' "x"}'])).status_code == 201
    assert "100 MB" in post(bytes(1 << 20) for _ in range(102)).json()["detail"]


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
