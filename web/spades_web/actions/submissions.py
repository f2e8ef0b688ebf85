"""From an upload to an entry on a ladder or in a tournament."""

import logging
from dataclasses import replace
from datetime import datetime
from typing import IO, cast

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.files import File
from django.db import transaction
from django.db.models import F, Sum
from django.utils import timezone

from spades_arena.bots.archives.formats import list_entries
from spades_arena.bots.archives.judge_use import judge_importer
from spades_arena.bots.archives.members import MEGABYTE
from spades_arena.errors import ArchiveError
from spades_arena.hosting.jobs.specs import FingerprintReport
from spades_arena.hosting.toolchains.languages import not_built_here
from spades_arena.hosting.toolchains.uploads import Upload, read_upload
from spades_arena.playing.validation.steps import STEPS, ValidationResult
from spades_arena.text.printable import printable

from ..config.broker import VALIDATE
from ..config.storage import discard
from ..models.accounts import User
from ..models.bots import Version
from ..models.jobs import JobStatus
from ..models.ladders import Ladder
from ..models.names import NAME_RULE, validate_name
from ..models.submissions import BUILD_PRIORITY, Submission
from ..models.tournaments import Tournament
from ..queries.destinations import unnamed_destination
from ..queries.groups import owner_in
from ..queries.visibility import find_contest
from ..queries.workers import Fleet
from ..refusals import MissingError, RefusedError
from .accounts import lock_owner
from .admission import check_not_erased
from .entrants import hold_place, lock_tournament, unpin
from .entries import check_may_enter, enter
from .fallbacks import apply_deadlines
from .fingerprints import store_fingerprint
from .leases import Lease
from .matches import call_off
from .rate_limits import RateLimit
from .ratings import mark_changed
from .request_keys import request_key
from .versions import add_version, stored_archive
from .workers import send

log = logging.getLogger(__name__)


def submit(
    author: User,
    archive: "File[bytes]",
    name: str = "",
    ladder: str = "",
    tournament: str = "",
    *,
    arrived_at: datetime | None = None,
    once: str = "",
    usual_name: str = "",
    source: bool | None = None,
) -> Submission:
    """Raises `RefusedError`, and stores nothing, for what can be judged without running the bot.

    A blank name or ladder is taken from bot.toml, and failing that the usual one is.
    With `source` None, the archive is built only if it cannot run as it is.
    """
    arrived_at = arrived_at or timezone.now()
    limit = RateLimit("uploads", settings.ARENA_UPLOADS_AN_HOUR, 60)
    limit.spend(author.pk)
    fleet = Fleet.now()
    file_name = printable(archive.name or "the upload")
    upload = _read(archive, file_name, fleet, source)
    manifest = upload.bundle.manifest
    name = name or manifest.name or usual_name
    try:
        validate_name(name)
    except ValidationError:
        problem = f"{name[:60]!r} cannot be a bot's name." if name else "The bot needs a name."
        raise RefusedError(f"{problem} {NAME_RULE}") from None
    if ladder and tournament:
        raise RefusedError("An upload goes to a ladder or to a tournament, not to both.")
    contest = _destination(author, ladder or manifest.ladder or "", tournament)
    if (owner := owner_in(contest, author)) != author:
        limit.spend(owner.pk)
    importer = printable(judge_importer(upload.bundle.files))
    if importer and contest.forbids_judge:
        raise RefusedError(
            f"{contest} forbids the judge, which {importer} imports. Write the bot without "
            "spades_arena.judge, or leave that file out with `include` in bot.toml."
        )

    if fleet.refusal and contest.deadline is None:  # With one, it waits for the sandbox's repair.
        raise RefusedError(fleet.refusal)

    with stored_archive(archive, file_name) as stored, transaction.atomic():
        lock_owner(owner.pk)
        key = request_key(once, owner.pk, stored.sha256, name, contest.get_absolute_url())
        if key and (first := Submission.objects.filter(request_key=key).first()):
            if not first.version.bot.versions.filter(number__gt=first.version.number).exists():
                transaction.on_commit(lambda: discard(stored.name))
                return first
            # Another upload came between, so the author is going back to this one.
            Submission.objects.filter(pk=first.pk).update(request_key=None)
        version = add_version(
            *(owner, name, stored),
            imports_judge=bool(importer),
            uploaded_at=arrived_at,
            uploaded_by=author,
            language=upload.language,
        )
        check_quotas(owner)
        submission = Submission(version=version, request_key=key)
        submission.priority = BUILD_PRIORITY if upload.language else 0
        if isinstance(contest, Ladder):
            check_may_enter(contest, version.bot, at=arrived_at)
            submission.ladder = contest
        else:
            hold_place(contest, version.bot, at=arrived_at)
            submission.tournament = contest
        submission.save()
    transaction.on_commit(lambda: send(VALIDATE, submission))
    return submission


def _read(archive: "File[bytes]", file_name: str, fleet: Fleet, source: bool | None) -> Upload:
    limits, toolchains = settings.ARENA_ARCHIVE_LIMITS, fleet.report["toolchains"]
    try:
        entries = list_entries(cast(IO[bytes], archive), file_name, limits)
        upload = read_upload(entries, fleet.platform, limits, is_source=source)
    except ArchiveError as error:
        raise RefusedError(printable(str(error))) from None
    if upload.language and upload.language not in toolchains:
        lines = (not_built_here(upload.language, toolchains), upload.why_not_ready)
        raise RefusedError(printable("\nIt cannot run as it is: ".join(filter(None, lines))))
    return upload


def _destination(owner: User, ladder: str, tournament: str) -> Ladder | Tournament:
    try:
        if tournament:
            return find_contest(Tournament, tournament, owner)
        return find_contest(Ladder, ladder, owner) if ladder else unnamed_destination(owner)
    except MissingError as error:
        raise RefusedError(str(error)) from None


@transaction.atomic
def record_validation(
    lease: Lease[Submission], result: ValidationResult, fingerprint: FingerprintReport | None = None
) -> None:
    """After a rejection, the version that played before plays on."""
    submission = lease.job
    if submission.ladder and result.passed:
        mark_changed(submission.ladder.pk)  # Before the upload's row, as when a bot is retired.
    if submission.tournament and result.passed:
        lock_tournament(submission.tournament)
    if fingerprint:
        store_fingerprint(submission.version, fingerprint)
    result = _under_the_contests_rule(submission, result)
    lease.finish(
        failed_step=result.failed_step or "",
        cause=printable(result.reason),
        output=printable(result.output),
        pace=str(result.pace or ""),
        warnings=list(map(printable, result.warnings)),
    )
    submission.refresh_from_db()
    if submission.ladder and result.passed:
        enter(
            submission.ladder,
            submission.version,
            starts_play=submission.starts_play,
            takes_over=submission.takes_over,
        )
        if result.pace:
            entry = submission.ladder.entries.filter(version=submission.version)
            entry.update(seconds_per_game=result.pace.seconds_a_game(submission.ladder.rated_rules))
        if submission.ladder.is_past_deadline:  # It may have moved while the upload waited.
            own = submission.ladder.enrolments.filter(bot=submission.version.bot)
            apply_deadlines(submission.ladder, own)
    if submission.tournament and result.passed and submission.takes_over:
        unpin(submission.tournament, submission.version)
    log.info("%s: %s is %s", submission, submission.version, submission.outcome)


def _under_the_contests_rule(submission: Submission, result: ValidationResult) -> ValidationResult:
    """A bot may carry its own copy of the judge, or hide its import."""
    version, rule = submission.version, f"{submission.contest} forbids the judge"
    if not submission.contest.forbids_judge:
        return result
    if result.passed and version.uses_judge:
        like = f"plays like {version.plays_like}" if version.plays_like else "imports it"
        return ValidationResult(list(STEPS)[-1], f"{rule}, and this bot {like}.")
    if "spades_arena" in result.reason + result.output:
        return replace(result, reason=f"{rule}, so its sandbox has none.\n{result.reason}")
    return result


def check_quotas(owner: User) -> None:
    """Call it in the transaction that adds an upload, which a refusal then undoes."""
    if owner.bots.filter(is_erased=False).count() > settings.ARENA_MAX_BOTS:
        raise RefusedError(
            f"One person or group may have {settings.ARENA_MAX_BOTS} bots. "
            "Submit this under the name of one that you have, as its next version."
        )
    sizes = Sum(F("size") + F("program_size"))
    stored = Version.objects.filter(bot__owner=owner, renews=None).aggregate(all=sizes)["all"]
    if stored > settings.ARENA_MAX_STORAGE_MB * MEGABYTE:
        raise RefusedError(
            f"This would take your uploads past {settings.ARENA_MAX_STORAGE_MB:,} MB in all. "
            "Delete an old version, or ask the host to raise ARENA_MAX_STORAGE_MB."
        )


def give_up(submission: Submission) -> None:
    """For one that the arena keeps failing, so that a tournament or a season need not wait."""
    if not call_off(Submission.objects.filter(pk=submission.pk)):
        raise RefusedError(f"{submission.version} is no longer waiting for validation.")


def try_again(submission: Submission) -> None:
    """It keeps the time at which it arrived."""
    unjudged = (JobStatus.QUEUED, JobStatus.FAILED, JobStatus.CANCELLED)
    waiting = Submission.objects.filter(pk=submission.pk, status__in=unjudged)
    check_not_erased(submission.version)
    if not waiting.update(status=JobStatus.QUEUED, not_before=None, sent_at=None, finished_at=None):
        raise RefusedError(f"{submission.version} is being validated, or has been.")
