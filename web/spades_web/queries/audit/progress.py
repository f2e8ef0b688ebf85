"""While workers run, play never stands still for more than a minute."""

from collections.abc import Iterator
from typing import Final

from django.db.models import Q

from ...models.jobs import Job, JobStatus, from_now, live_workers, ready
from ...models.matches import AWAITS_A_FILE, Match
from ...models.submissions import Submission
from ..workers import unbuildable

_STALLED_SECONDS: Final = 60
_JOBS: Final[tuple[type[Job], ...]] = (Submission, Match)


def check_queue() -> Iterator[str]:
    yield from stalled_work()
    for upload in ready(Submission).filter(unbuildable()) if live_workers().exists() else ():
        yield f"{upload} cannot be built. Run: arena admin toolchain add {upload.version.language}"


def stalled_work() -> Iterator[str]:
    """The health check asks this too."""
    workers = list(live_workers())
    if not workers:
        return
    for worker in workers:
        for name in worker.report.get("stalled", ()):
            yield f"{name} makes no progress on the worker {worker}."
    for match in Match.objects.filter(
        status=JobStatus.QUEUED, last_failure__startswith=AWAITS_A_FILE
    ):
        yield f"{match} holds up {match.contest}. {match.last_failure}"
    long_ago = from_now(-_STALLED_SECONDS)
    for model in _JOBS:
        for job in model._default_manager.filter(
            status=JobStatus.RUNNING, lease_until__lt=long_ago
        ):
            yield f"{job} lost its worker over a minute ago. Is the scheduler running?"
    lately = Q(status=JobStatus.RUNNING) | Q(status=JobStatus.FINISHED, finished_at__gt=long_ago)
    if any(model._default_manager.filter(lately).exists() for model in _JOBS):
        return
    is_able = any(worker.runs_uploads for worker in workers)
    for jobs in (ready(Submission).exclude(unbuildable()), ready(Match)):
        waiting = jobs.filter(created_at__lt=long_ago).exclude(not_before__gt=long_ago)
        if first := (waiting if is_able else waiting.filter(needs_sandbox=False)).first():
            yield (
                f"{first} has waited over a minute while the workers are idle. "
                "Check the scheduler, and that all parts have the same ARENA_BROKER_URL."
            )
