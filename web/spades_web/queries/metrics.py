"""The server's figures, for Prometheus. They come from the database, so any process has them."""

from collections.abc import Iterator
from datetime import datetime
from typing import Final

from django.db.models import Count, F, Min, Sum
from django.utils import timezone
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from ..models.analyses import GameAnalysis
from ..models.fingerprints import Fingerprint
from ..models.jobs import UNFINISHED, Job, JobStatus, live_workers
from ..models.ladders import Ladder
from ..models.matches import Match
from ..models.submissions import Submission
from .health import TROUBLES, troubles, workers_troubles

_QUEUES: Final[dict[str, type[Job]]] = {
    "match": Match,
    "submission": Submission,
    "analysis": GameAnalysis,
    "fingerprint": Fingerprint,
}


def _age(moment: datetime | None) -> float:
    return max(0, (timezone.now() - moment).total_seconds()) if moment else 0


class ArenaMetrics(Collector):
    def collect(self) -> Iterator[Metric]:
        for figures in (_queues, _matches, _parts, _refits):
            yield from figures()


def _queues() -> Iterator[Metric]:
    depth = GaugeMetricFamily("arena_queue_depth", "Jobs in hand.", labels=["kind", "status"])
    age = GaugeMetricFamily(
        "arena_queue_age_seconds", "How long the oldest queued job has waited.", labels=["kind"]
    )
    for kind, model in _QUEUES.items():
        for status in UNFINISHED:
            jobs = model._default_manager.filter(status=status)
            found = jobs.aggregate(count=Count("pk"), oldest=Min("created_at"))
            depth.add_metric([kind, status.value], found["count"])
            if status == JobStatus.QUEUED:
                age.add_metric([kind], _age(found["oldest"]))
    yield from (depth, age)


def _matches() -> Iterator[Metric]:
    by_status = dict(Match.objects.values_list("status").annotate(count=Count("pk")).order_by())
    matches = GaugeMetricFamily("arena_matches", "Matches, by status.", labels=["status"])
    for status in JobStatus.values:
        matches.add_metric([status], by_status.get(status, 0))
    yield matches
    sums = Match.objects.aggregate(
        played=Sum(F("wins") + F("draws") + F("losses"), default=0),
        forfeited=Sum(F("faults_a") + F("faults_b"), default=0),
        failed=Sum("failures", default=0),
    )
    yield CounterMetricFamily("arena_games", "Games played.", sums["played"])
    yield CounterMetricFamily("arena_faults", "Games that a bot forfeited.", sums["forfeited"])
    yield CounterMetricFamily("arena_match_failures", "The arena's own failures.", sums["failed"])


def _parts() -> Iterator[Metric]:
    unwell = [bool(workers_troubles([worker])) for worker in live_workers()]
    workers = GaugeMetricFamily("arena_workers", "Workers that are running.", labels=["state"])
    workers.add_metric(["well"], unwell.count(False))
    workers.add_metric(["unwell"], unwell.count(True))
    parts, found = GaugeMetricFamily("arena_up", "1 if it works.", labels=["part"]), troubles()
    for part in TROUBLES:
        parts.add_metric([part], part not in found)
    yield from (workers, parts)


def _refits() -> Iterator[Metric]:
    age = GaugeMetricFamily(
        "arena_refit_age_seconds", "Time since its ratings were last fitted.", labels=["ladder"]
    )
    due = GaugeMetricFamily("arena_refit_due", "1 if a change awaits a refit.", labels=["ladder"])
    for ladder in Ladder.objects.order_by("pk"):
        if ladder.fitted_at:
            age.add_metric([ladder.slug], _age(ladder.fitted_at))
        due.add_metric([ladder.slug], ladder.fitted_revision < ladder.revision)
    yield from (age, due)
