"""From an upload to an entry on a ladder or in a tournament."""

import logging
from typing import IO, cast

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.files import File
from django.db import transaction
from django.db.models import Sum

from spades_arena.archives.bundle import Bundle
from spades_arena.archives.members import MEGABYTE
from spades_arena.errors import ArchiveError
from spades_arena.text.printable import printable
from spades_arena.validation.steps import ValidationResult

from ..config.broker import VALIDATE
from ..models.accounts import User
from ..models.bots import Version
from ..models.ladders import FIRST_LADDER, Ladder
from ..models.names import NAME_RULE, validate_name
from ..models.submissions import Submission
from ..models.tournaments import Tournament
from ..queries.visibility import find_contest
from ..queries.workers import Fleet
from ..refusals import MissingError, RefusedError
from .entrants import enter_tournament
from .entries import check_may_enter, enter
from .leases import Lease
from .rate_limits import RateLimit
from .ratings import mark_changed
from .versions import add_version, stored_archive
from .workers import send

log = logging.getLogger(__name__)


def submit(
    owner: User, archive: "File[bytes]", name: str = "", ladder: str = "", tournament: str = ""
) -> Submission:
    """Raises `RefusedError`, and stores nothing, for what can be judged without running the bot.

    A blank name or ladder is taken from bot.toml.
    """
    RateLimit("uploads", settings.ARENA_UPLOADS_AN_HOUR, 60).spend(owner.pk)
    fleet = Fleet.now()
    if fleet.refusal:
        raise RefusedError(fleet.refusal)
    file_name = printable(archive.name or "the upload")
    try:
        manifest = Bundle.of_archive(
            cast(IO[bytes], archive), file_name, fleet.platform, settings.ARENA_ARCHIVE_LIMITS
        ).manifest
    except ArchiveError as error:
        raise RefusedError(printable(str(error))) from None
    name = name or manifest.name or ""
    try:
        validate_name(name)
    except ValidationError:
        problem = f"{name[:60]!r} cannot be a bot's name." if name else "The bot needs a name."
        raise RefusedError(f"{problem} {NAME_RULE}") from None
    if ladder and tournament:
        raise RefusedError("An upload goes to a ladder or to a tournament, not to both.")
    contest = _destination(owner, ladder or manifest.ladder or FIRST_LADDER, tournament)

    with stored_archive(archive, file_name) as stored, transaction.atomic():
        version = add_version(owner, name, stored)
        check_quotas(owner)
        if isinstance(contest, Ladder):
            check_may_enter(contest, version.bot)
            submission = Submission.objects.create(version=version, ladder=contest)
        else:
            enter_tournament(contest, version.bot)
            submission = Submission.objects.create(version=version, tournament=contest)
    transaction.on_commit(lambda: send(VALIDATE, submission))
    return submission


def _destination(owner: User, ladder: str, tournament: str) -> Ladder | Tournament:
    try:
        if tournament:
            return find_contest(Tournament, tournament, owner)
        return find_contest(Ladder, ladder, owner)
    except MissingError as error:
        raise RefusedError(str(error)) from None


@transaction.atomic
def record_validation(lease: Lease[Submission], result: ValidationResult) -> None:
    """A rejection changes no entry."""
    submission = lease.job
    if submission.ladder and result.passed:
        mark_changed(submission.ladder.pk)  # Before the upload's row, as when a bot is retired.
    lease.finish(
        failed_step=result.failed_step or "",
        cause=printable(result.reason),
        output=printable(result.output),
        warnings=[printable(warning) for warning in result.warnings],
    )
    submission.refresh_from_db()
    if submission.ladder and result.passed:
        enter(submission.ladder, submission.version, starts_play=submission.starts_play)
    log.info("%s: %s is %s", submission, submission.version, submission.outcome)


def check_quotas(owner: User) -> None:
    """Call it in the transaction that adds an upload, which a refusal then undoes."""
    if owner.bots.count() > settings.ARENA_MAX_BOTS:
        raise RefusedError(
            f"One person may have {settings.ARENA_MAX_BOTS} bots. "
            "Submit this under the name of one that you have, as its next version."
        )
    stored = Version.objects.filter(bot__owner=owner).aggregate(all=Sum("size"))["all"]
    if stored > settings.ARENA_MAX_STORAGE_MB * MEGABYTE:
        raise RefusedError(
            f"This would take your uploads past {settings.ARENA_MAX_STORAGE_MB:,} MB in all. "
            "Make it smaller, or ask the host to raise ARENA_MAX_STORAGE_MB."
        )
