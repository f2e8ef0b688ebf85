"""Renewing a lease while the work goes on."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Final, Generic

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection

from spades_web.actions.leases import Lease, LeaseLostError
from spades_web.models.jobs import J

OUTAGE: Final = (OperationalError, InterfaceError)

log = logging.getLogger(__name__)


class LeaseKeeper(Generic[J]):
    def __init__(
        self,
        lease: Lease[J],
        *,
        show_each_step: bool,
        renew: Callable[[Lease[J], str], None] = Lease.renew,
    ) -> None:
        self.lease, self._show_each_step, self._renew = lease, show_each_step, renew
        self._interval = settings.ARENA_LEASE_SECONDS / 5
        self._renewed, self._progress = time.monotonic(), ""

    def keep(self, progress: str) -> None:
        """Call it often. Raises `LeaseLostError`."""
        is_due = time.monotonic() - self._renewed >= self._interval
        if is_due or (self._show_each_step and progress != self._progress):
            self._renewed, self._progress = time.monotonic(), progress
            try:
                self._renew(self.lease, progress)
            except OUTAGE as error:
                # Play on: the database may be back before the lease runs out.
                log.warning("Could not renew the lease of %s: %s", self.lease.job, error)
                connection.close()

    @contextmanager
    def meanwhile(self) -> Iterator[None]:
        """For a block that cannot call `keep`: a slow store can take longer than a lease lasts."""
        done = threading.Event()

        def keep_until_done() -> None:
            with suppress(LeaseLostError):
                while not done.wait(self._interval):
                    self.keep(self._progress)
            connection.close()

        thread = threading.Thread(target=keep_until_done, daemon=True)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()
