"""The client behind a SOCKS proxy. The proxy is the test's own, and answers as the server too."""

import os
import socketserver
import threading

import pytest

from spades_arena.cli.client.connection import Connection
from spades_arena.cli.client.credentials import Credentials
from spades_arena.errors import ArenaError


class Socks(socketserver.StreamRequestHandler):
    timeout = 10

    def handle(self):
        self.rfile.read(self.rfile.read(2)[1])
        self.wfile.write(self.server.greeting)
        if self.server.greeting == b"\5\0":
            request = self.rfile.read(5)
            host = self.rfile.read(request[4] + 2)[:-2]
            self.wfile.write(b"\5\0\0\1" + bytes(6))
            while self.rfile.readline().strip():
                pass
            self.wfile.write(b'HTTP/1.0 200 OK\r\n\r\n"%s"' % host)


@pytest.fixture
def proxy(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with socketserver.TCPServer(("127.0.0.1", 0), Socks) as server:
        server.greeting, server.address = b"\5\0", f"127.0.0.1:{server.server_address[1]}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def ask():
    return Connection(Credentials("http://arena.invalid", None)).get("server/")


@pytest.mark.parametrize("scheme", ["socks5", "socks5h"])
def test_a_request_goes_through_it(proxy, monkeypatch, scheme):
    monkeypatch.setenv("ALL_PROXY", f"{scheme}://{proxy.address}")
    assert ask() == "arena.invalid"


@pytest.mark.parametrize("start", ["socks5://", "socks4://", "socks://ada:secret@"])
def test_one_that_cannot_be_used_is_named_without_its_password(proxy, monkeypatch, start):
    proxy.greeting = b"HTTP/1.0 400 Bad request\r\n\r\n"
    monkeypatch.setenv("ALL_PROXY", start + proxy.address)
    with pytest.raises(ArenaError, match="Check the proxy in ALL_PROXY") as raised:
        ask()
    assert "secret" not in str(raised.value)
