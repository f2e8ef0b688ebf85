"""Refereeing live tables beside a worker's other jobs, since a table is idle nearly always.

Each has a thread, and a job process like any match's. The database is all that lies between it and
the site: one thread looks there for new tables and for guests' moves, and wakes the others.
"""

import json
import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from queue import SimpleQueue
from typing import Final

from django.db import connection

from spades_arena.hosting.jobs.process import Alarm, run_job
from spades_arena.hosting.jobs.specs import MOVES, TableJob
from spades_web.actions.leases import Lease, claim
from spades_web.actions.live_games import begin, record_game, store_moves, time_out
from spades_web.models.live_tables import LiveTable, is_overdue, ready_tables
from spades_web.queries.live_tables import revisions

from .job_inputs import sandbox_of, stored_bot
from .job_runner import GivenBackError, JobRunner
from .lease_keeper import OUTAGE, LeaseKeeper
from .time_limits import Watch, limits_of

_MOVE_SECONDS: Final = 0.04
_TABLE_SECONDS: Final = 0.4
"""Between two looks for guests' moves, and for new tables."""

log = logging.getLogger(__name__)


class _Hosted:
    def __init__(self, lease: Lease[LiveTable]) -> None:
        self.lease = lease
        self.alarm: Alarm = SimpleQueue()
        self.state = (0, "", "", False)
        """As last read: the revision, the moves, who has left, and whether it is overdue."""


class TableHost(JobRunner):
    def __init__(self, runner: JobRunner) -> None:
        super().__init__()
        self.name, self.runs_uploads = runner.name, runner.runs_uploads
        self.scratch, self.stopping = runner.scratch, runner.stopping
        self.threads: dict[threading.Thread, _Hosted] = {}

    def take_a_table(self) -> None:
        """One at a time, which shares them out among the workers."""
        if lease := claim(self._able(ready_tables())[:3], self.name):
            hosted = _Hosted(lease)
            thread = threading.Thread(target=self._host, args=(hosted,), daemon=True)
            self.threads[thread] = hosted
            thread.start()

    def pass_on_news(self, *, with_clocks: bool) -> None:
        self.threads = {thread: each for thread, each in self.threads.items() if thread.is_alive()}
        known = {(each.lease.job.pk, each.state[0]) for each in self.threads.values()}
        latest = revisions([pk for pk, _ in known])
        if not (due := [pk for pk, revision in known if with_clocks or latest[pk] > revision]):
            return
        rows = LiveTable.objects.filter(pk__in=due).annotate(is_late=is_overdue())
        found = rows.values_list("pk", "revision", "moves", "left", "is_late")
        states = {row[0]: row[1:] for row in found}
        for hosted in self.threads.values():
            if hosted.state != (state := states.get(hosted.lease.job.pk, hosted.state)):
                hosted.state = state
                hosted.alarm.put(b"")

    def _host(self, hosted: _Hosted) -> None:
        try:
            self._handle(hosted.lease, lambda _, folder: self._referee(hosted, folder))
        except OUTAGE as error:
            log.warning("%s waits for the database: %s", hosted.lease.job, error)
        finally:
            connection.close()

    def _referee(self, hosted: _Hosted, folder: Path) -> None:
        lease, table = hosted.lease, hosted.lease.job
        keeper = LeaseKeeper(lease, show_each_step=False)
        begin(lease)
        with keeper.meanwhile():
            seats = tuple(
                stored_bot(place.version, folder, table.ladder) if place.version else place.label
                for place in table.places.values()
            )
        files = folder / "replay.json.gz", folder / "private.json.gz"
        job = TableJob(sandbox_of(table), seats, table.settings, *files)
        watch, stored, told = Watch(limits_of(job)), MOVES, table.revision

        def keep_alive(progress: str) -> bytes | None:
            nonlocal stored, told
            if self.stopping():
                raise GivenBackError
            watch.note(f"{told} {progress}")
            keeper.keep("")
            # Until the job has spoken it is still reading its own description.
            if not progress:
                return None
            revision, moves, left, is_late = hosted.state
            try:
                if progress != stored:
                    store_moves(lease, progress.removeprefix(MOVES))
                    stored = progress
                if is_late:
                    time_out(lease)
            except OUTAGE:
                connection.close()
            if revision <= told:  # At first, that means it was read before `begin`.
                return None
            told = revision
            return json.dumps({"moves": moves.split(), "left": left}).encode() + b"\n"

        report = run_job(job, folder, keep_alive, hosted.alarm)
        with keeper.meanwhile():
            self._through_an_outage(lambda: record_game(lease, report, *files))


@contextmanager
def hosting_tables(runner: JobRunner, stopped: threading.Event) -> Iterator[None]:
    """Leaving sets `stopped`, at which each table is given back, for another worker to go on."""
    host = TableHost(runner)

    def keep_looking() -> None:
        looked = 0.0
        while not stopped.wait(_MOVE_SECONDS if host.threads else _TABLE_SECONDS):
            try:
                if is_due := time.monotonic() >= looked + _TABLE_SECONDS:
                    looked = time.monotonic()
                    host.take_a_table()
                host.pass_on_news(with_clocks=is_due)
            except OUTAGE:
                connection.close()
                stopped.wait(1)
            except Exception:
                log.exception("The worker could not look after its tables.")
                stopped.wait(1)
        connection.close()

    looker = threading.Thread(target=keep_looking, daemon=True)
    looker.start()
    try:
        yield
    finally:
        stopped.set()
        looker.join()
        for thread in host.threads:
            thread.join()
