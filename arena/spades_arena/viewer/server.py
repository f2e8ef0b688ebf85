"""Handing one replay to a browser on this machine, a pair at a time."""

import re
import secrets
import sys
from collections.abc import Mapping
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any, Final

from ..errors import ArenaError, UsageError
from ..replays.encoder import to_json
from ..replays.replay import Replay
from . import STATIC
from .display import pair_display
from .pages import served_page

_JSON: Final = "application/json"
# Not from `mimetypes`, which on Windows may call a module plain text.
_TYPES: Final = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS: Final = {
    "Content-Security-Policy": "default-src 'self'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


class ViewerServer(ThreadingTCPServer):
    """Its address has a secret in it, which keeps other users and sites from the bots' notes."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, replay: Replay, overview: Mapping[str, Any]) -> None:
        self._replay, self._overview, self._private = replay, overview, replay.private
        self._static = {f"static/{f.name}": f for f in STATIC.iterdir() if f.suffix in _TYPES}
        self._secret = secrets.token_urlsafe(16)
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_address[1]}/{self._secret}/"

    def answer(self, path: str) -> tuple[str, bytes]:
        """A type and a body. Raises `UsageError` where there is nothing."""
        secret, slash, route = path.partition("?")[0].removeprefix("/").partition("/")
        if slash and secrets.compare_digest(secret.encode(), self._secret.encode()):
            if not route:
                return "text/html; charset=utf-8", served_page(self._replay, self._overview)
            if route == "overview":
                return _JSON, to_json(self._overview)
            if route == "replay":
                return "application/octet-stream", self._replay.path.read_bytes()
            if pair := re.fullmatch(r"pairs/([0-9]{1,9})", route):
                return _JSON, to_json(pair_display(self._replay, int(pair[1]), self._private))
            if file := self._static.get(route):
                return _TYPES[file.suffix], file.read_bytes()
        raise UsageError("There is nothing here. Use the address that the command printed.")

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A browser drops a request whenever its user moves on."""
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: ViewerServer

    def do_GET(self) -> None:
        try:
            status, (kind, body) = HTTPStatus.OK, self.server.answer(self.path)
        except (ArenaError, OSError) as error:
            missing = isinstance(error, UsageError)
            status = HTTPStatus.NOT_FOUND if missing else HTTPStatus.INTERNAL_SERVER_ERROR
            kind, body = _JSON, to_json({"detail": str(error)})
        self.send_response(status)
        for name, value in {**_HEADERS, "Content-Type": kind, "Content-Length": len(body)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are of no interest, and each line would show the secret."""
