"""Whether a match could be played now, and what to tell someone who is waiting for one."""

from collections.abc import Iterable
from typing import Final

from ..config.probes import BROKER, STORAGE
from ..models.jobs import Worker, live_workers

TROUBLES: Final = {
    "broker": "the broker does not take messages",
    "storage": "the file storage does not work",
    "sandbox": "no worker has a working sandbox",
}
"""These are public, so the causes, which may name hosts and paths, are only logged."""


def workers_troubles(workers: Iterable[Worker]) -> list[str]:
    """Empty if any one of them could play an upload, or if there is none."""
    each = [
        {*worker.report.get("troubles", ()), *(() if worker.runs_uploads else ("sandbox",))}
        for worker in workers
    ]
    return [part for part in TROUBLES if all(each) and any(part in own for own in each)]


def troubles(*, with_workers: bool = True) -> list[str]:
    """The site's own and the workers'."""
    found = workers_troubles(live_workers()) if with_workers else []
    found += (probe.name for probe in (BROKER, STORAGE) if not probe.passes())
    return [part for part in TROUBLES if part in found]


def why_work_waits(*, needs_sandbox: bool = True) -> str:
    """Empty if it only waits its turn."""
    workers = list(live_workers())
    if not workers:
        return "No worker is running yet"
    found = [part for part in workers_troubles(workers) if needs_sandbox or part != "sandbox"]
    if not found:
        return ""
    return f"The server is stuck, since {' and '.join(map(TROUBLES.__getitem__, found))}"
