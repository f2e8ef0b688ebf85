"""Holding each request and each answer whole, so that a thread never waits for a connection.

A slow or stalled client then costs only a socket and a file. This is also where an upload's time
is read: on its first bytes, before any queue or lock.
"""

import asyncio
import io
import json
import logging
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import IO, Any, Final
from uuid import UUID, uuid4

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.db import Error, close_old_connections
from django.utils import timezone

from spades_arena.bots.archives.members import MEGABYTE

from .actions.arrivals import end_arrival, note_arrival
from .inputs import ARRIVED_AT, AWAITS_NEWS
from .middleware import largest_body
from .queries.arrivals import LONGEST_UPLOAD
from .refusals import NO_ROOM
from .table_news import TableNews

_THREADS: Final = 8
_UPLOAD_PATHS: Final = ("/submit/", "/api/v1/submissions/")
_CHUNK: Final = 256 * 1024
_MOST_DRAINED: Final = 1024 * MEGABYTE
_LARGEST_OTHER_BODY: Final = 4 * MEGABYTE
_MOST_UPLOADS: Final = 40
"""All the uploads in hand may take the room of this many of the largest."""

log = logging.getLogger(__name__)


class _TurnedAwayError(Exception):
    """With a status and a message."""


class RequestBuffer:
    """An ASGI application around the site's WSGI one."""

    def __init__(self, site: Any) -> None:
        self._site: Any = WSGIMiddleware(site, workers=_THREADS)
        # One thread, so that an arrival is noted before it is ended.
        self._notes = ThreadPoolExecutor(1)
        self._news = TableNews()
        self._uploads: dict[UUID, int] = {}
        """How many bytes each has in hand."""

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        with _spool() as answer:
            try:
                start = await self._answer(scope, receive, answer)
                start = await self._with_news(scope, start, answer)
            except _TurnedAwayError as error:
                await _refuse(scope, send, *error.args)
                return
            await send(start)
            chunks, has_more = _replay(answer), True
            while has_more:
                message = await chunks() | {"type": "http.response.body"}
                has_more = message["more_body"]
                await send(message)

    async def _with_news(self, scope: dict[str, Any], start: Any, answer: IO[bytes]) -> Any:
        """An answer that a live table has no news is held back, until the site has a better one."""
        began = time.monotonic()
        while awaited := dict(start["headers"]).get(AWAITS_NEWS.encode()):
            table, revision, seconds = awaited.split()
            if (left := began + float(seconds) - time.monotonic()) <= 0:
                start["headers"].remove((AWAITS_NEWS.encode(), awaited))
                break
            await self._news.wait(int(table), int(revision), left)
            answer.seek(0)
            answer.truncate()
            start = await self._answer(scope, _replay(io.BytesIO()), answer)
        return start

    async def _answer(self, scope: dict[str, Any], receive: Any, answer: IO[bytes]) -> Any:
        """Writes the answer's body, and returns the message that starts it."""
        began, key, start, failures = timezone.now(), uuid4(), {}, []

        async def keep(message: dict[str, Any]) -> None:
            if message["type"] == "http.response.start":
                start.update(message)
                return
            try:
                _write(answer, message["body"])
            except _TurnedAwayError as error:  # Raised here, it would strand the site's thread.
                failures.append(error)

        if scope["method"] == "POST" and scope["path"] in _UPLOAD_PATHS:
            self._uploads[key] = 0
            self._notes.submit(_in_the_database, note_arrival, key, began)
        try:
            with _spool() as body:
                length = await self._take_in(receive, body, key)
                grace = timedelta(seconds=settings.ARENA_UPLOAD_GRACE_SECONDS)
                scope[ARRIVED_AT] = max(began, timezone.now() - grace)
                await self._site(_with_length(scope, length), _replay(body), keep)
        finally:
            if self._uploads.pop(key, None) is not None:
                self._notes.submit(_in_the_database, end_arrival, key)
        if failures:
            raise failures[0]
        return start

    async def _take_in(self, receive: Any, body: IO[bytes], key: UUID) -> int:
        """Returns its length. One that is too large is read to its end but not kept.

        A client that is still sending would otherwise see a broken connection, not the reason.
        """
        length, has_more, is_upload = 0, True, key in self._uploads
        largest = largest_body() if is_upload else _LARGEST_OTHER_BODY
        try:
            async with asyncio.timeout(LONGEST_UPLOAD.total_seconds()):
                while has_more and length <= _MOST_DRAINED:
                    message = await asyncio.wait_for(receive(), settings.ARENA_STALL_SECONDS)
                    if message["type"] == "http.disconnect":
                        raise _TurnedAwayError(400, "The request was cut short.")
                    length, has_more = (
                        length + len(message["body"]),
                        message.get("more_body", False),
                    )
                    if length <= largest:
                        _write(body, message["body"])
                        if is_upload:
                            self._count(key, length)
        except TimeoutError:
            raise _TurnedAwayError(
                408, "The upload stalled, and was not kept. Send it again."
            ) from None
        if length > largest and not is_upload:
            raise _TurnedAwayError(400, f"This request may have {largest // MEGABYTE} MB at most.")
        return length

    def _count(self, key: UUID, length: int) -> None:
        """A small upload is always taken, so that large ones cannot crowd out a class."""
        self._uploads[key] = length
        if length > MEGABYTE and sum(self._uploads.values()) > _MOST_UPLOADS * largest_body():
            raise _TurnedAwayError(503, "Too many uploads are arriving. Send it again in a minute.")


@contextmanager
def _spool() -> Iterator[IO[bytes]]:
    file = tempfile.SpooledTemporaryFile(_CHUNK, dir=str(settings.ARENA_DATA))  # noqa: SIM115
    try:
        yield file
    finally:
        with suppress(OSError):  # On a full disk, closing tries the failed write again.
            file.close()


def _write(file: IO[bytes], chunk: bytes) -> None:
    try:
        file.write(chunk)
        file.flush()
    except OSError as error:
        log.warning("A request or its answer could not be held: %s", error)
        raise _TurnedAwayError(503, NO_ROOM) from None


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
