"""While workers run, play never stands still for more than a minute."""

from collections.abc import Iterator
from typing import Final

from django.db.models import Q

from ...models.jobs import Job, JobStatus, from_now, live_workers, ready
from ...models.matches import Match
from ...models.submissions import Submission
from ..workers import unbuildable

_STALLED_SECONDS: Final = 60
_JOBS: Final[tuple[type[Job], ...]] = (Submission, Match)


def check_queue() -> Iterator[str]:
    able = list(live_workers().values_list("runs_uploads", flat=True))
    if not able:
        return
    long_ago = from_now(-_STALLED_SECONDS)
    for model in _JOBS:
        for job in model._default_manager.filter(
            status=JobStatus.RUNNING, lease_until__lt=long_ago
        ):
            yield f"{job} lost its worker over a minute ago. Is the scheduler running?"
    lately = Q(status=JobStatus.RUNNING) | Q(status=JobStatus.FINISHED, finished_at__gt=long_ago)
    if any(model._default_manager.filter(lately).exists() for model in _JOBS):
        return
    for upload in ready(Submission).filter(unbuildable()):
        yield f"{upload} cannot be built. Run: arena admin toolchain add {upload.version.language}"
    for jobs in (ready(Submission).exclude(unbuildable()), ready(Match)):
        waiting = jobs.filter(created_at__lt=long_ago)
        if first := (waiting if any(able) else waiting.filter(needs_sandbox=False)).first():
            yield (
                f"{first} has waited over a minute while the workers are idle. "
                "Check the scheduler, and that all parts have the same ARENA_BROKER_URL."
            )
