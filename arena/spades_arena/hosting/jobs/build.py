"""The job that builds a bot from its source."""

from collections.abc import Callable

from spades_arena.bots.archives.formats import list_entries
from spades_arena.errors import ArchiveError
from spades_arena.sandbox.platforms import Platform

from ..toolchains.build import Build, BuildResult
from ..toolchains.uploads import read_upload
from .specs import BuildJob


def run_build(job: BuildJob, progress: Callable[[str], None]) -> BuildResult:
    """Its progress is its log so far."""
    limits = job.sandbox.archive_limits
    build = Build(job.toolchain, job.limits, limits, job.sandbox.private)
    try:
        with job.bot.archive.open("rb") as file:
            entries = list_entries(file, job.bot.file_name, limits)
            source = read_upload(entries, Platform.here(), limits, is_source=True).bundle
            return build.run(source, job.program, progress)
    except ArchiveError as error:
        return BuildResult("", str(error))
