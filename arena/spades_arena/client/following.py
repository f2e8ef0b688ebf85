"""Waiting for something that a server is working on."""

import time
from collections.abc import Iterator
from typing import Any, Final

from ..errors import ArenaError
from .connection import Connection, UnreachableError, route

_POLL_SECONDS: Final = 0.3
_OUTAGE_SECONDS: Final = 30
_UNDER_WAY: Final = ("pending", "queued", "running")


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
