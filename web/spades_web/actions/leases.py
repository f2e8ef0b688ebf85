"""Claiming a job, holding it and giving it back.

Every step is one conditional update. A claim raises the attempt number, and all later steps
require it, so a worker that has lost its lease can change nothing. Times are the database's, so
the machines' clocks need not agree.
"""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Final, Generic

from django.conf import settings
from django.db.models import F, QuerySet
from django.db.models.functions import Now

from spades_arena.text.printable import printable

from ..models.jobs import MOST_FAILURES, J, JobStatus, from_now, ready

log = logging.getLogger(__name__)

_RETRY_SECONDS: Final = 5
_LONGEST_RETRY_SECONDS: Final = 600
_WAITING: Final[dict[str, Any]] = {
    "status": JobStatus.QUEUED,
    "sent_at": None,
    "lease_until": None,
    "progress": "",
}


class LeaseLostError(Exception):
    """The job was cancelled or given to another worker."""


@dataclass(frozen=True)
class Lease(Generic[J]):
    job: J
    """As it was when claimed."""

    def _held(self) -> QuerySet[J]:
        return type(self.job)._default_manager.filter(
            pk=self.job.pk, status=JobStatus.RUNNING, attempt=self.job.attempt
        )

    def _update(self, **changes: Any) -> None:
        if not self._held().update(**changes):
            raise LeaseLostError

    def renew(self, progress: str, **more: Any) -> None:
        until = from_now(settings.ARENA_LEASE_SECONDS)
        self._update(lease_until=until, progress=progress[:20], **more)

    def finish(self, **results: Any) -> None:
        """Call it first in the transaction that counts the result, which then happens once."""
        self._update(status=JobStatus.FINISHED, finished_at=Now(), lease_until=None, **results)

    def release(self) -> None:
        """The worker is stopping or has more urgent work, which is no failure of the job."""
        self._held().update(**_WAITING)

    def postpone(self, cause: str) -> None:
        """A full disk or an outage would fail every job in turn, so it counts against none."""
        later = from_now(settings.ARENA_LEASE_SECONDS)
        if self._held().update(**_WAITING, not_before=later, last_failure=_storable(cause)):
            log.warning("%s is put off: %s", self.job, cause)

    def fail(self, cause: str, *, only_if_expired: bool = False) -> None:
        failures = min(self.job.failures + 1, 30_000)
        changes = _WAITING | (
            {"status": JobStatus.FAILED, "finished_at": Now()}
            if failures >= MOST_FAILURES and not self.job.must_be_kept
            else {
                "not_before": from_now(
                    min(_RETRY_SECONDS * (failures - 1) ** 2, _LONGEST_RETRY_SECONDS)
                )
            }
        )
        held = self._held().filter(lease_until__lt=Now()) if only_if_expired else self._held()
        if held.update(failures=failures, last_failure=_storable(cause), **changes):
            log.warning(
                "%s is %s after failure %d: %s", self.job, changes["status"], failures, cause
            )


def _storable(cause: str) -> str:
    return printable(cause)[:2000]


def claim(candidates: Iterable[J], worker: str) -> Lease[J] | None:
    """Take the first of the jobs that nobody else has taken meanwhile."""
    for job in candidates:
        won = (
            ready(type(job))
            .filter(pk=job.pk, attempt=job.attempt)
            .update(
                status=JobStatus.RUNNING,
                attempt=F("attempt") + 1,
                worker=worker,
                lease_until=from_now(settings.ARENA_LEASE_SECONDS),
            )
        )
        if won:
            job.attempt += 1
            return Lease(job)
    return None


def reclaim_expired(model: type[J]) -> None:
    for job in model._default_manager.filter(status=JobStatus.RUNNING, lease_until__lt=Now()):
        Lease(job).fail(f"The worker {job.worker} stopped answering.", only_if_expired=True)
