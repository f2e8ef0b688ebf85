"""Closing a connection that stands still. Uvicorn does so only between two requests."""

import asyncio
from typing import Final

from django.conf import settings
from uvicorn.protocols.http.h11_impl import H11Protocol

_LOOKS: Final = 4
"""In each `ARENA_STALL_SECONDS`."""


class WatchedConnection(H11Protocol):
    """A request's headers must all come within the time, and an answer must keep leaving.

    A body that stalls is left to `request_buffer`, which can still say why it is refused.
    """

    _seen: object = None
    _looks_at_the_same = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._look()

    def resume_writing(self) -> None:
        self._seen = None
        super().resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self._next_look.cancel()
        super().connection_lost(exc)

    def _look(self) -> None:
        unsent = self.transport.get_write_buffer_size()
        is_being_answered = self.cycle is not None and not self.cycle.response_complete
        seen, self._seen = self._seen, (self.cycle, is_being_answered, unsent)
        waits_for_the_client = seen == self._seen and (unsent or not is_being_answered)
        self._looks_at_the_same = self._looks_at_the_same + 1 if waits_for_the_client else 0
        self._next_look = self.loop.call_later(settings.ARENA_STALL_SECONDS / _LOOKS, self._look)
        if self._looks_at_the_same >= _LOOKS:
            self.transport.abort()
