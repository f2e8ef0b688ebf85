"""The workers that are registered, what they can all run, and what waits for them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Final

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery

from spades_arena.hosting.toolchains.languages import LANGUAGES
from spades_arena.playing.validation.steps import STEPS
from spades_arena.sandbox.platforms import Platform

from ..models.jobs import (
    MOST_FAILURES,
    UNFINISHED,
    JobStatus,
    Worker,
    from_now,
    live_workers,
    ready,
)
from ..models.matches import AWAITS_A_FILE, FOR_A_RANK, Match
from ..models.submissions import TO_BUILD, Submission
from .health import why_work_waits

_HELD_UP_SECONDS: Final = 15
"""An idle worker would have taken a job by then, and a ladder's usual match is over."""
_IDLE_WORKER_SECONDS: Final = 0.15


@dataclass(frozen=True)
class Fleet:
    size: int
    report: dict[str, Any]
    """One worker's, with only the runtimes and packages that every worker for uploads has.

    Its toolchains are those that any of them has, since a bot is built only once.
    """
    refusal: str
    """Why uploads are refused, or "" if they are not."""

    @classmethod
    def now(cls) -> Fleet:
        live = list(live_workers().order_by("name"))
        known = live or list(Worker.objects.order_by("-seen_at")[:1])
        if not known:
            here = Platform.here()
            report: dict[str, Any] = {"runtimes": {}, "packages": {}, "isolation": {}}
            report["toolchains"] = {}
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
        report["toolchains"] = {
            name: version
            for worker in able
            for name, version in worker.report.get("toolchains", {}).items()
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


def queue_position(submission: Submission) -> int | None:
    """1 is next. Matches are not counted, and builds may change places to give owners turns."""
    if submission.status != JobStatus.QUEUED:
        return None
    ahead = Q(priority__gt=submission.priority) | Q(
        priority=submission.priority, pk__lt=submission.pk
    )
    return Submission.objects.filter(ahead, status=JobStatus.QUEUED).count() + 1


def unbuildable() -> Q:
    """For the uploads whose language no worker has any longer."""
    return TO_BUILD & ~Q(version__language__in=list(Fleet.now().report["toolchains"]))


def waiting_builds() -> QuerySet[Submission]:
    """Owners take turns, and each has one build running at most."""
    owners = Submission.objects.filter(version__bot__owner=OuterRef("version__bot__owner"))
    last = owners.exclude(version__language="").exclude(finished_at=None).order_by("-finished_at")
    return (
        ready(Submission)
        .filter(TO_BUILD, ~Exists(owners.filter(TO_BUILD, status=JobStatus.RUNNING)))
        .alias(last_built=Subquery(last.values("finished_at")[:1]))
        .order_by(F("last_built").asc(nulls_first=True), "pk")
    )


def held_up_uploads() -> QuerySet[Submission]:
    return ready(Submission).filter(created_at__lt=from_now(-_HELD_UP_SECONDS))


def held_up_tournament_matches() -> QuerySet[Match]:
    """Of the tournaments that have no match being played."""
    playing = Match.objects.filter(tournament=OuterRef("tournament"), status=JobStatus.RUNNING)
    waiting = ready(Match).filter(created_at__lt=from_now(-_HELD_UP_SECONDS))
    return waiting.filter(~Exists(playing), tournament__isnull=False)


def is_anyone_waiting() -> bool:
    """For an upload, a rank, a challenge or a tournament that no idle worker has taken."""
    waited = Q(created_at__lt=from_now(-_IDLE_WORKER_SECONDS))
    urgent = ready(Match).filter(waited, priority__gte=FOR_A_RANK)
    return urgent.exists() or ready(Submission).filter(waited).exclude(TO_BUILD).exists()


def describe_progress(submission: Submission) -> str:
    version = submission.version
    if submission.status == JobStatus.RUNNING and version.needs_build:
        return f"Building it with the server's {LANGUAGES[version.language].title}"
    if submission.status == JobStatus.RUNNING:
        return f"Checking that {STEPS.get(submission.progress, STEPS['start'])}"
    if submission.status != JobStatus.QUEUED:
        return ""
    if submission.failures >= MOST_FAILURES:
        return (
            "The arena could not run the validation, which is no fault of the bot. The upload is "
            "kept with its time, and is tried again every few minutes: you need not send it again"
        )
    if (cause := why_work_waits()) and live_workers().exists():
        return f"{cause}. The upload is kept with its time until the host mends that"
    if version.needs_build and version.language not in Fleet.now().report["toolchains"]:
        title = LANGUAGES[version.language].title
        return f"No worker builds {title} just now. The upload is kept with its time until one does"
    return f"{cause or 'Waiting for a worker'}: number {queue_position(submission)} in the queue"


def why_match_waits(match: Match) -> str:
    if match.status != JobStatus.QUEUED:
        return ""
    if match.last_failure.startswith(AWAITS_A_FILE):
        return AWAITS_A_FILE
    return why_work_waits(needs_sandbox=match.needs_sandbox)


def recent_workers() -> list[tuple[Worker, bool]]:
    """Each with whether it is alive."""
    live = set(live_workers())
    return [(each, each in live) for each in Worker.objects.order_by("-seen_at")[:100]]


def workload() -> dict[str, int]:
    return {
        "workers": live_workers().count(),
        "matches": Match.objects.filter(status__in=UNFINISHED).count(),
        "submissions": Submission.objects.filter(status__in=UNFINISHED).count(),
    }
