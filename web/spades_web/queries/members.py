"""What became of each member of a club who has no bot in a contest's table."""

from collections.abc import Collection
from typing import Any

from django.db.models import QuerySet

from ..models.accounts import User
from ..models.bots import Bot
from ..models.jobs import JobStatus
from ..models.ladders import Ladder
from ..models.submissions import Submission, SubmissionStatus
from ..models.tournaments import Tournament


def absent_members(contest: Ladder | Tournament, present: Collection[str]) -> dict[str, str]:
    """Each one's status, by name."""
    if contest.club is None:
        return {}
    uploads = contest.submissions.select_related("version__bot").order_by("pk")
    latest = {upload.version.bot.owner_id: upload for upload in uploads}
    rows: QuerySet[Any] = (
        contest.enrolments.all() if isinstance(contest, Ladder) else contest.entrants.all()
    )
    entered = {row.bot.owner_id: row.bot for row in rows.select_related("bot").order_by("pk")}
    absent = contest.club.members.exclude(username__in=present).order_by("username")
    out = "retired" if isinstance(contest, Ladder) else "left out"
    return {
        member.username: _status(member, entered.get(member.pk), latest.get(member.pk), out)
        for member in absent
    }


def _status(member: User, bot: Bot | None, upload: Submission | None, out: str) -> str:
    if not member.is_active:
        return "suspended"
    if (bot and bot.disqualified) or (upload and upload.version.bot.disqualified):
        return "disqualified"
    if upload is None:
        return out if bot else "not submitted"
    if upload.outcome == SubmissionStatus.PENDING:
        return "awaiting validation"
    if upload.status != JobStatus.FINISHED:
        return "not validated"
    was_in_play = upload.ladder_id is not None and bot is not None
    return out if was_in_play or upload.outcome == SubmissionStatus.ACCEPTED else "rejected"
