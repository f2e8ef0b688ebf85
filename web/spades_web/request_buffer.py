"""Taking in each request whole, before it is given one of the site's few threads.

A slow or stalled upload then costs only a socket and a file. This is also where an upload's time
is read: on its first bytes, before any queue or lock.
"""

import asyncio
import json
import logging
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from typing import IO, Any, Final
from uuid import uuid4

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.db import Error, close_old_connections
from django.utils import timezone

from spades_arena.archives.members import MEGABYTE

from .actions.arrivals import end_arrival, note_arrival
from .inputs import ARRIVED_AT
from .middleware import largest_body
from .queries.arrivals import LONGEST_UPLOAD

_THREADS: Final = 8
_UPLOAD_PATHS: Final = ("/submit/", "/api/v1/submissions/")
_CHUNK: Final = 256 * 1024
_MOST_DRAINED: Final = 1024 * MEGABYTE
_MOST_BODIES: Final = 40
"""All the bodies in hand may take the room of this many of the largest."""

log = logging.getLogger(__name__)


class _TurnedAwayError(Exception):
    """With a status and a message."""


class RequestBuffer:
    """An ASGI application around the site's WSGI one."""

    def __init__(self, site: Any) -> None:
        self._site: Any = WSGIMiddleware(site, workers=_THREADS)
        # One thread, so that an arrival is noted before it is ended.
        self._notes = ThreadPoolExecutor(1)
        self._held = 0

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        began, key = timezone.now(), uuid4()
        is_upload = scope["method"] == "POST" and scope["path"] in _UPLOAD_PATHS
        if is_upload:
            self._notes.submit(_in_the_database, note_arrival, key, began)
        try:
            with tempfile.SpooledTemporaryFile(_CHUNK, dir=str(settings.ARENA_DATA)) as body:
                try:
                    length = await self._take_in(receive, body)
                    grace = timedelta(seconds=settings.ARENA_UPLOAD_GRACE_SECONDS)
                    scope[ARRIVED_AT] = max(began, timezone.now() - grace)
                    await self._site(_with_length(scope, length), _replay(body), send)
                finally:
                    self._held -= body.seek(0, 2)
        except _TurnedAwayError as error:
            await _refuse(scope, send, *error.args)
        finally:
            if is_upload:
                self._notes.submit(_in_the_database, end_arrival, key)

    async def _take_in(self, receive: Any, body: IO[bytes]) -> int:
        """Returns its length. One that is too large is read to its end but not kept.

        A client that is still sending would otherwise see a broken connection, not the reason.
        """
        length, has_more = 0, True
        try:
            async with asyncio.timeout(LONGEST_UPLOAD.total_seconds()):
                while has_more and length <= _MOST_DRAINED:
                    message = await asyncio.wait_for(receive(), settings.ARENA_STALL_SECONDS)
                    if message["type"] == "http.disconnect":
                        raise _TurnedAwayError(400, "The request was cut short.")
                    length, has_more = length + len(message["body"]), message["more_body"]
                    if length <= largest_body():
                        self._keep(message["body"], body)
        except TimeoutError:
            raise _TurnedAwayError(
                408, "The upload stalled, and was not kept. Send it again."
            ) from None
        return length

    def _keep(self, chunk: bytes, body: IO[bytes]) -> None:
        is_large = body.tell() + len(chunk) > _CHUNK
        if is_large and self._held > _MOST_BODIES * largest_body():
            raise _TurnedAwayError(503, "Too many uploads are arriving. Send it again in a minute.")
        try:
            self._held += body.write(chunk)
        except OSError as error:
            log.warning("An upload could not be taken in: %s", error)
            raise _TurnedAwayError(
                503, "The server has no room for the upload. Tell its host."
            ) from None


def _with_length(scope: dict[str, Any], length: int) -> dict[str, Any]:
    """WSGI reads an underscore in a header as a hyphen, so it could forge a proxy's header."""
    framing = (b"content-length", b"transfer-encoding")
    kept = [each for each in scope["headers"] if each[0] not in framing and b"_" not in each[0]]
    return scope | {"headers": [*kept, (b"content-length", b"%d" % length)]}


def _replay(body: IO[bytes]) -> Callable[[], Any]:
    body.seek(0)

    async def receive() -> dict[str, Any]:
        chunk = body.read(_CHUNK)
        return {"type": "http.request", "body": chunk, "more_body": bool(chunk)}

    return receive


async def _refuse(scope: dict[str, Any], send: Any, status: int, message: str) -> None:
    is_api = scope["path"].startswith("/api/")
    kind = b"application/json" if is_api else b"text/plain"
    headers = [(b"content-type", kind), (b"connection", b"close")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    text = json.dumps({"detail": message}) if is_api else message
    await send({"type": "http.response.body", "body": text.encode()})


def _in_the_database(action: Callable[..., None], *arguments: object) -> None:
    try:
        close_old_connections()
        action(*arguments)
    except Error as error:
        log.warning("An upload's arrival could not be noted: %s", error)
