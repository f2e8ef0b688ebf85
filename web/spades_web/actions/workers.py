"""The workers' register, and waking them for a job."""

from __future__ import annotations

import logging
import time
from typing import Final

from django.conf import settings
from django.db.models import Q, QuerySet
from django.db.models.functions import Now

from spades_arena.hosting.toolchains.store import toolchain_versions
from spades_arena.sandbox.python_packages import package_versions
from spades_arena.sandbox.report import survey

from ..config.broker import publish
from ..models.jobs import J, Job, Worker, from_now, live_workers, ready

log = logging.getLogger(__name__)

_FORGOTTEN_SECONDS: Final = 24 * 3600


def survey_this_machine(name: str, *, is_running: bool) -> Worker:
    report = survey(settings.ARENA_BOT_LIMITS, settings.ARENA_PRIVATE_PATHS)
    runs_uploads = report["problem"] is None or settings.ARENA_TRUST_BOTS
    worker = Worker(name=name, report=report, runs_uploads=runs_uploads, is_running=is_running)
    note_toolchains(worker)
    return worker


def note_toolchains(worker: Worker) -> None:
    """A host may change them while the server runs. A build never runs outside a sandbox."""
    can_build = worker.report["problem"] is None
    toolchains = toolchain_versions(settings.ARENA_TOOLCHAINS) if can_build else {}
    worker.report = worker.report | {"toolchains": toolchains, "packages": package_versions()}


def wait_for_check_ins() -> None:
    """So that a toolchain is on offer by the time that the command which added it ends."""
    last_seen = dict(live_workers().values_list("pk", "seen_at"))
    deadline = time.monotonic() + settings.ARENA_LEASE_SECONDS / 2
    while time.monotonic() < deadline and any(
        last_seen.get(pk) == seen for pk, seen in live_workers().values_list("pk", "seen_at")
    ):
        time.sleep(0.2)


def check_in(worker: Worker) -> None:
    values = {name: getattr(worker, name) for name in ("report", "runs_uploads", "is_running")}
    Worker.objects.update_or_create(name=worker.name, defaults=values | {"seen_at": Now()})


def forget_old_workers() -> None:
    """The newest stays, since it says what platform an upload should be built for."""
    newest = Worker.objects.order_by("-seen_at").values_list("pk", flat=True).first()
    Worker.objects.filter(seen_at__lt=from_now(-_FORGOTTEN_SECONDS)).exclude(
        pk=newest or 0
    ).delete()


def send(task: str, job: Job) -> bool:
    """False if the broker is down. The job is safe in the database, and will be sent again."""
    try:
        publish(task, job.pk)
    except Exception as error:  # Each transport raises errors of its own.
        log.warning("The broker did not take %s: %s", job, error)
        return False
    ready(type(job)).filter(pk=job.pk).update(sent_at=Now())
    return True


def send_waiting(task: str, waiting: QuerySet[J], most: int) -> bool:
    """Send the head of the queue, where no message is out or the last seems lost.

    Only the head, so that a backlog stays in the database, where its order can still change.
    False if the broker is down.
    """
    head = list(waiting.values_list("pk", flat=True)[:most])
    unsent = Q(sent_at=None) | Q(sent_at__lt=from_now(-settings.ARENA_LEASE_SECONDS))
    return all(send(task, job) for job in waiting.filter(unsent, pk__in=head))
