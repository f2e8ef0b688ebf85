"""Threads that start an upload or a tournament's match beside the job that holds it up.

That job, of whatever kind, plays on and only shares the machine. A bot is not charged for waiting
for a processor, so no result changes, and no run of urgent jobs can keep the long one from its end.
"""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Final

from django.db import connection

from .job_runner import JobRunner
from .lease_keeper import OUTAGE

_LOOK_SECONDS: Final = 2

log = logging.getLogger(__name__)


@contextmanager
def side_lanes(runner: JobRunner, stopped: threading.Event) -> Iterator[None]:
    """Leaving sets `stopped`, at which the runner must give back the jobs that it has in hand."""

    def keep_taking(take: Callable[[], None]) -> None:
        while not stopped.wait(_LOOK_SECONDS):
            try:
                take()
            except OUTAGE as error:
                log.warning("The database is out of reach: %s", error)
            except Exception:
                log.exception("The worker could not take a job that is held up.")
            finally:
                connection.close()

    # Two for tournaments, since a long match of one must not hold up another.
    takers = runner.validate_held_up, runner.play_held_up, runner.play_held_up
    lanes = [threading.Thread(target=keep_taking, args=(take,), daemon=True) for take in takers]
    for lane in lanes:
        lane.start()
    try:
        yield
    finally:
        stopped.set()
        for lane in lanes:
            lane.join()
