"""Waiting for a live table to change. However many wait, it takes one thread and one query."""

import asyncio
from collections import defaultdict
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from typing import Final

from django.db import Error, connection

from .queries.live_tables import revisions

_LOOK_SECONDS: Final = 0.03


class TableNews:
    def __init__(self) -> None:
        self._waiting: dict[tuple[int, int], set[asyncio.Future[None]]] = defaultdict(set)
        self._thread = ThreadPoolExecutor(1)
        self._looking: asyncio.Task[None] | None = None

    async def wait(self, table: int, revision: int, seconds: float) -> None:
        """Until the table is past that revision, or the time is up."""
        news, key = asyncio.get_running_loop().create_future(), (table, revision)
        self._waiting[key].add(news)
        if self._looking is None or self._looking.done():
            self._looking = asyncio.create_task(self._keep_looking())
        try:
            await asyncio.wait([news], timeout=seconds)
        finally:
            self._waiting[key].discard(news)
            if not self._waiting[key]:
                del self._waiting[key]

    async def _keep_looking(self) -> None:
        while self._waiting:
            await asyncio.sleep(_LOOK_SECONDS)
            tables = {table for table, _ in self._waiting}
            latest = await asyncio.wrap_future(self._thread.submit(_revisions, tables))
            for (table, revision), waiters in self._waiting.items():
                for news in waiters if latest.get(table, 0) > revision else ():
                    if not news.done():
                        news.set_result(None)


def _revisions(tables: Collection[int]) -> dict[int, int]:
    """In an outage there is no news, and the view explains it once the time is up."""
    try:
        return revisions(tables)
    except Error:
        connection.close()
        return {}
