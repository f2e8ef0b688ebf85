"""From an upload to an entry on a ladder."""

import logging
from collections.abc import Mapping
from typing import IO, Any, cast

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.files import File
from django.db import transaction

from spades_arena.archives.bundle import Bundle
from spades_arena.errors import ArchiveError
from spades_arena.printable import printable

from ..accounts.models import User
from ..bots.versions import add_version, storing
from ..ladders.entries import FIRST_LADDER, enter, find_ladder
from ..names import NAME_RULE, validate_name
from ..refusals import RefusedError
from ..work import broker
from ..work.fleet import Fleet
from ..work.leases import Lease
from .models import Submission

log = logging.getLogger(__name__)


def submit(owner: User, archive: "File[bytes]", name: str = "", ladder: str = "") -> Submission:
    """Raises `RefusedError`, and stores nothing, for what can be judged without running the bot.

    A blank name or ladder is taken from bot.toml.
    """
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
    chosen = find_ladder(ladder or manifest.ladder or FIRST_LADDER)

    with storing(archive, file_name) as stored, transaction.atomic():
        version = add_version(owner, name, stored)
        submission = Submission.objects.create(version=version, ladder=chosen)
    transaction.on_commit(lambda: broker.send(broker.VALIDATE, submission))
    return submission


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
    if not verdict["failed_step"]:
        enter(submission.ladder, submission.version)
    outcome = "rejected" if verdict["failed_step"] else "accepted"
    log.info("%s: %s is %s", submission, submission.version, outcome)
