"""What a job process is given: its bots' files, checked, and its sandbox's settings."""

from pathlib import Path

from django.conf import settings

from spades_arena.errors import HostError
from spades_arena.hosting.jobs.specs import FingerprintJob, SandboxSettings, StoredBot
from spades_arena.teams import Team
from spades_web.config.storage import fetch_intact
from spades_web.models.bots import Version
from spades_web.models.contests import Contest
from spades_web.models.fingerprints import (
    REFERENCES,
    Fingerprint,
    positions_seed,
    reference_answers,
)
from spades_web.models.jobs import Job
from spades_web.models.matches import Match


def stored_bot(version: Version, folder: Path, contest: Contest) -> StoredBot:
    """What was built from it, if anything has been."""
    archive = folder / f"{'program' if version.program else 'archive'}-{version.pk}"
    if not archive.exists():
        sha256 = version.program_sha256 if version.program else version.sha256
        fetch_intact(version.program or version.archive, sha256, archive)
    has_judge = version.bot.owner.is_house or not contest.forbids_judge
    return StoredBot(str(version), archive, version.file_name, has_judge)


def stored_lineup(match: Match, folder: Path) -> dict[Team, tuple[StoredBot, StoredBot]]:
    if match.rated and any(version.has_another_judge for version in match.versions):
        raise HostError("This worker's judge is not the server's. Install one release on both.")
    return {
        team: (stored_bot(first, folder, match.contest), stored_bot(second, folder, match.contest))
        for team, (first, second) in match.lineup.items()
    }


def fingerprint_job(job: Job, bot: StoredBot, contest: Contest) -> FingerprintJob:
    """The references take seconds, so an upload waits for them only where they can bar it."""
    is_needed = isinstance(job, Fingerprint) or contest.forbids_judge
    lacking = REFERENCES if is_needed and not reference_answers() else ()
    return FingerprintJob(sandbox_of(job), bot, contest.clock, positions_seed(), lacking)


def sandbox_of(job: Job) -> SandboxSettings:
    return SandboxSettings(
        settings.ARENA_BOT_LIMITS,
        settings.ARENA_ARCHIVE_LIMITS,
        settings.ARENA_PRIVATE_PATHS,
        required=job.needs_sandbox and not settings.ARENA_TRUST_BOTS,
    )
