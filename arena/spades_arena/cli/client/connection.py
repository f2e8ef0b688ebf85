"""Requests to a server, with every failure turned into a message."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final
from urllib.parse import quote, urlsplit

import httpx
from socksio import SOCKSError

from spades_arena.errors import ArenaError
from spades_arena.output_files import save

from .credentials import Credentials

_POLL_SECONDS: Final = 0.3
_OUTAGE_SECONDS: Final = 30
_PROXIES: Final = ("all_proxy", "http_proxy", "https_proxy")
_UNDER_WAY: Final = ("pending", "queued", "running")


class UnreachableError(ArenaError):
    """The server did not answer. It may be restarting."""


class NotFoundError(ArenaError):
    """The server has no such thing, or shows it only to others."""


class TokenError(ArenaError):
    """There is no token, or the server does not know it."""


def route(*parts: object) -> str:
    """A route in which each part stays one segment, whatever a user typed."""
    return "".join(quote(str(part), safe="").replace(".", "%2E") + "/" for part in parts)


class Connection:
    def __init__(self, credentials: Credentials) -> None:
        self.url = credentials.url
        self._has_token = credentials.token is not None
        self._is_remote = False
        with self._translating():
            # A proxy named in the environment cannot reach this machine's loopback.
            self._is_remote = urlsplit(self.url).hostname not in ("127.0.0.1", "localhost", "::1")
            self._http = httpx.Client(
                base_url=f"{self.url}/api/v1/",
                headers={"Accept": "application/json"}
                | ({"Authorization": f"Token {credentials.token}"} if self._has_token else {}),
                timeout=httpx.Timeout(120, connect=10),
                trust_env=self._is_remote,
                verify=httpx.create_ssl_context(),  # SSL_CERT_FILE holds there too.
            )

    def get(self, path: str, **query: Any) -> Any:
        given = {name: value for name, value in query.items() if value is not None}
        return self._json("GET", path, params=given or None)

    def post(self, path: str, **arguments: Any) -> Any:
        return self._json("POST", path, **arguments)

    def each(self, path: str, **query: Any) -> Iterator[Any]:
        """Every result of a paged list."""
        page = self.get(path, **query)
        yield from page["results"]
        while page["next"]:
            # Only its query is used, so that the token goes nowhere else.
            page = self.get(f"{path}?{urlsplit(page['next']).query}")
            yield from page["results"]

    def download(self, path: str, to: Path) -> None:
        with self._translating(), self._http.stream("GET", path) as response:
            self._check(response)
            save(to, response.iter_bytes())

    def _json(self, method: str, path: str, **arguments: Any) -> Any:
        with self._translating():
            response = self._http.request(method, path, **arguments)
            self._check(response)
        try:
            return response.json()
        except ValueError:
            raise self._not_an_arena(response) from None

    @contextmanager
    def _translating(self) -> Iterator[None]:
        try:
            yield
        except (httpx.HTTPError, httpx.InvalidURL, SOCKSError, ValueError) as error:
            proxies = [name for name in os.environ if name.lower() in _PROXIES and os.environ[name]]
            advice = (
                "Start it with `arena serve`, or name another with `arena login URL` or ARENA_URL."
            )
            if proxies and self._is_remote:
                advice += f" Check the proxy in {' and '.join(proxies)} too."
            raise UnreachableError(
                f"Could not reach the server at {self.url} ({error or type(error).__name__}). "
                + advice
            ) from None

    def _check(self, response: httpx.Response) -> None:
        status = response.status_code
        if response.is_success:
            return
        if response.is_redirect:
            moved = response.headers.get("location", "").partition("/api/v1/")[0]
            raise ArenaError(f"{self.url} has moved. Run: arena login {moved}")
        if status == 401:
            problem = "does not accept this token" if self._has_token else "needs a token for this"
            raise TokenError(
                f"The server {problem}. Run `arena login`, or make one at {self.url}/account/ "
                "and set ARENA_TOKEN."
            )
        if status == 413:
            raise ArenaError("The upload is larger than the server, or a proxy before it, accepts.")
        response.read()
        try:
            detail = response.json()["detail"]
        except (ValueError, KeyError, TypeError):
            if status < 500:
                raise self._not_an_arena(response) from None
            raise UnreachableError(
                f"The server at {self.url} failed with status {status}. Try again later."
            ) from None
        raise (NotFoundError if status == 404 else ArenaError)(str(detail))

    def _not_an_arena(self, response: httpx.Response) -> ArenaError:
        return ArenaError(
            f"{self.url} does not answer like a Spades Arena (status {response.status_code}). "
            "Check the address."
        )


def follow(connection: Connection, kind: str, job: Any) -> Iterator[Any]:
    """Each state of a submission or a match, through a restart of the server if need be."""
    answered = time.monotonic()
    yield job
    while job["status"] in _UNDER_WAY:
        time.sleep(_POLL_SECONDS)
        try:
            job = connection.get(route(kind, job["id"]))
        except UnreachableError as error:
            if time.monotonic() - answered > _OUTAGE_SECONDS:
                raise ArenaError(f"{error}\nNothing is lost: see {job['url']}") from None
        else:
            answered = time.monotonic()
            yield job
