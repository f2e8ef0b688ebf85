"""From an upload to an entry on a ladder or in a tournament."""

import logging
from collections.abc import Mapping
from typing import IO, Any, cast

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.files import File
from django.db import transaction

from spades_arena.archives.bundle import Bundle
from spades_arena.errors import ArchiveError
from spades_arena.text.printable import printable

from ..accounts.models import User
from ..accounts.throttling import Limit
from ..bots.versions import add_version, storing
from ..contests.visibility import find_contest
from ..ladders.entries import FIRST_LADDER, admit, check_may_enter
from ..ladders.models import Ladder
from ..names import NAME_RULE, validate_name
from ..refusals import MissingError, RefusedError
from ..tournaments import entering
from ..tournaments.models import Tournament
from ..work import broker
from ..work.fleet import Fleet
from ..work.leases import Lease
from .models import Submission
from .quotas import check_quotas

log = logging.getLogger(__name__)


def submit(
    owner: User, archive: "File[bytes]", name: str = "", ladder: str = "", tournament: str = ""
) -> Submission:
    """Raises `RefusedError`, and stores nothing, for what can be judged without running the bot.

    A blank name or ladder is taken from bot.toml.
    """
    Limit("uploads", settings.ARENA_UPLOADS_AN_HOUR, 60).spend(owner.pk)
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

    with storing(archive, file_name) as stored, transaction.atomic():
        version = add_version(owner, name, stored)
        check_quotas(owner)
        if isinstance(contest, Ladder):
            check_may_enter(contest, version.bot)
            submission = Submission.objects.create(version=version, ladder=contest)
        else:
            entering.enter(contest, version.bot)
            submission = Submission.objects.create(version=version, tournament=contest)
    transaction.on_commit(lambda: broker.send(broker.VALIDATE, submission))
    return submission


def _destination(owner: User, ladder: str, tournament: str) -> Ladder | Tournament:
    try:
        if tournament:
            return find_contest(Tournament, tournament, owner)
        return find_contest(Ladder, ladder, owner)
    except MissingError as error:
        raise RefusedError(str(error)) from None


@transaction.atomic
def record_verdict(lease: Lease[Submission], verdict: Mapping[str, Any]) -> None:
    """`verdict` is what the job process returned. A rejection changes no entry."""
    lease.finish(
        failed_step=verdict["failed_step"] or "",
        cause=printable(verdict["reason"]),
        output=printable(verdict["output"]),
        warnings=[printable(warning) for warning in verdict["warnings"]],
    )
    submission = lease.job
    if submission.ladder and not verdict["failed_step"]:
        admit(submission.ladder, submission.version)
    outcome = "rejected" if verdict["failed_step"] else "accepted"
    log.info("%s: %s is %s", submission, submission.version, outcome)
