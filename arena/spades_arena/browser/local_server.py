"""A web server for a browser on this machine only."""

import errno
import secrets
import sys
from collections.abc import Callable, Iterable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from threading import Thread
from typing import Any, Final, NamedTuple

from spades_arena.errors import ArenaError, UsageError
from spades_arena.replays.encoder import to_json

HTML: Final = "text/html; charset=utf-8"
JSON: Final = "application/json"
# Not from `mimetypes`, which on Windows may call a module plain text.
_TYPES: Final = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS: Final = {
    "Content-Security-Policy": "default-src 'self'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


class Answer(NamedTuple):
    kind: str
    body: bytes


class LocalServer(ThreadingTCPServer):
    """Its address has a secret in it, which keeps other users and other sites out."""

    daemon_threads = True
    allow_reuse_address = sys.platform != "win32"  # There it would share a port that is in use.
    request_queue_size = 64

    def __init__(self, static: Iterable[Path], port: int = 0) -> None:
        files = (file for folder in static for file in folder.iterdir() if file.suffix in _TYPES)
        self._static = {f"static/{file.name}": file for file in files}
        self._secret = secrets.token_urlsafe(16)
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError as error:
            cause = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
            raise ArenaError(f"Could not listen on port {port}: {cause}. Change --port.") from None
        self.url = f"http://127.0.0.1:{self.server_address[1]}/{self._secret}/"

    def get(self, route: str) -> Answer | None:
        return None

    def post(self, route: str) -> Answer | None:
        return None

    def answer(self, path: str, *, is_post: bool = False) -> Answer:
        """Raises `UsageError` where there is nothing."""
        secret, slash, route = path.partition("?")[0].removeprefix("/").partition("/")
        if slash and secrets.compare_digest(secret.encode(), self._secret.encode()):
            if file := self._static.get(route):
                return Answer(_TYPES[file.suffix], file.read_bytes())
            if found := self.post(route) if is_post else self.get(route):
                return found
        raise UsageError("There is nothing here. Use the address that the command printed.")

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A browser drops a request whenever its user moves on."""
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: LocalServer

    def do_GET(self) -> None:
        try:
            status = HTTPStatus.OK
            kind, body = self.server.answer(self.path, is_post=self.command == "POST")
        except (ArenaError, OSError) as error:
            missing = isinstance(error, UsageError)
            status = HTTPStatus.NOT_FOUND if missing else HTTPStatus.INTERNAL_SERVER_ERROR
            kind, body = JSON, to_json({"detail": str(error)})
        self.send_response(status)
        for name, value in {**_HEADERS, "Content-Type": kind, "Content-Length": len(body)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET  # noqa: N815

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are of no interest, and each line would show the secret."""


def open_browser(url: str, if_none: Callable[[], None]) -> None:
    def attempt() -> None:
        import webbrowser

        if not webbrowser.open(url):
            if_none()

    Thread(target=attempt, daemon=True).start()  # Opening some returns only when they close.
