"""The workers that are registered, and what they can all run."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Final

from django.conf import settings
from django.db.models import QuerySet
from django.db.models.functions import Now

from spades_arena.sandbox.platforms import Platform
from spades_arena.sandbox.report import survey

from .leases import from_now
from .models import Worker

_FORGOTTEN_SECONDS: Final = 24 * 3600


def survey_this_machine(name: str, *, is_running: bool) -> Worker:
    report = survey(settings.ARENA_BOT_LIMITS, settings.ARENA_PRIVATE_PATHS)
    runs_uploads = report["problem"] is None or settings.ARENA_TRUST_BOTS
    return Worker(name=name, report=report, runs_uploads=runs_uploads, is_running=is_running)


def check_in(worker: Worker) -> None:
    values = {name: getattr(worker, name) for name in ("report", "runs_uploads", "is_running")}
    Worker.objects.update_or_create(name=worker.name, defaults=values | {"seen_at": Now()})


def live_workers() -> QuerySet[Worker]:
    return Worker.objects.filter(
        is_running=True, seen_at__gt=from_now(-settings.ARENA_LEASE_SECONDS)
    )


def forget_old_workers() -> None:
    """The newest stays, since it says what platform an upload should be built for."""
    newest = Worker.objects.order_by("-seen_at").values_list("pk", flat=True).first()
    Worker.objects.filter(seen_at__lt=from_now(-_FORGOTTEN_SECONDS)).exclude(
        pk=newest or 0
    ).delete()


@dataclass(frozen=True)
class Fleet:
    size: int
    report: dict[str, Any]
    """One worker's, with only the runtimes and packages that every worker for uploads has."""
    refusal: str
    """Why uploads are refused, or "" if they are not."""

    @classmethod
    def now(cls) -> Fleet:
        live = list(live_workers().order_by("name"))
        known = live or list(Worker.objects.order_by("-seen_at")[:1])
        if not known:
            here = Platform.here()
            report: dict[str, Any] = {"runtimes": {}, "packages": {}, "isolation": {}}
            report |= {"platform": here.name, "python": here.python, "libc": here.libc}
            return cls(0, report, "No worker has started yet. The host should run: arena worker")
        able = [worker for worker in known if worker.runs_uploads]
        report = dict((able or known)[0].report)
        for kind in ("runtimes", "packages"):
            report[kind] = {
                name: version
                for name, version in report[kind].items()
                if all(name in worker.report[kind] for worker in able)
            }
        refusal = "" if able else _NO_SANDBOX.format_map(report["problem"])
        return cls(len(live), report, refusal)

    @property
    def platform(self) -> Platform:
        return Platform.of_report(self.report)


_NO_SANDBOX: Final = (
    "This server has no working sandbox, so it plays only house bots and takes no uploads. "
    "{cause} The fix, for its host: {fix} (Then restart it. On a private machine, "
    "`arena serve --trust-bots` does without.)"
)
