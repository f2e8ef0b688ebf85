"""Ladder matches a minute: the job that a worker runs for each, without the site's database."""

from collections.abc import Callable
from pathlib import Path

from spades_arena.bots.archives.bundle import Bundle
from spades_arena.bots.archives.members import ArchiveLimits
from spades_arena.bots.house.catalogue import HOUSE_BOTS
from spades_arena.hosting.jobs.process import run_job
from spades_arena.hosting.jobs.specs import MatchJob, SandboxSettings, StoredBot
from spades_arena.playing.referee.settings import MatchSettings
from spades_arena.sandbox.platforms import Platform
from spades_arena.sandbox.process import Launcher

from .measures import Measure


def ladder_rate(
    matches: list[MatchSettings], launcher: Launcher, scratch: Path, clock: Callable[[], float]
) -> Measure:
    """Two uploaded copies of `house/textbook` play each other."""
    archive = scratch / "textbook.zip"
    with archive.open("wb") as file:
        Bundle.of_contents(HOUSE_BOTS["textbook"].files(), Platform.here()).pack(file)
    first, second = (StoredBot(label, archive, archive.name) for label in ("first", "second"))
    sandbox = SandboxSettings(launcher.limits, ArchiveLimits(), (), launcher.isolation.sandbox)
    files = scratch / "replay.json.gz", scratch / "private.json.gz"
    started = clock()
    for settings in matches:
        job = MatchJob(sandbox, {"a": (first, first), "b": (second, second)}, settings, *files)
        run_job(job, scratch, lambda progress: None)
    seconds = (clock() - started) / len(matches)
    summary = f"{60 / seconds:.1f} matches of {matches[0].pairs} pairs a minute"
    return Measure("ladder", 60 / seconds, None, summary, {"seconds": seconds})
