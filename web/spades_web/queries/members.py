"""What became of each member of a club, or their group, who has no bot in a contest's table."""

from collections.abc import Collection
from typing import Any

from django.db.models import QuerySet

from ..models.accounts import User
from ..models.entries import Enrolment
from ..models.jobs import JobStatus
from ..models.ladders import Ladder
from ..models.submissions import Submission, SubmissionStatus
from ..models.tournaments import Entrant, Tournament, TournamentStatus
from .groups import groups_by_member


def absent_members(contest: Ladder | Tournament, present: Collection[str]) -> dict[str, str]:
    """Each one's status, by name."""
    if contest.club is None:
        return {}
    uploads = contest.submissions.select_related("version__bot").order_by("pk")
    latest = {upload.version.bot.owner_id: upload for upload in uploads}
    rows: QuerySet[Any] = (
        contest.enrolments.all() if isinstance(contest, Ladder) else contest.entrants.all()
    )
    entered = {row.bot.owner_id: row for row in rows.select_related("bot").order_by("pk")}
    groups = groups_by_member(contest)
    owners = {groups[each].owner if each in groups else each for each in contest.club.members.all()}
    return {
        owner.username: _status(owner, entered.get(owner.pk), latest.get(owner.pk))
        for owner in sorted(owners, key=str)
        if owner.username not in present
    }


def _status(member: User, place: Enrolment | Entrant | None, upload: Submission | None) -> str:
    if not member.is_active:
        return "suspended"
    if (place and place.bot.disqualified) or (upload and upload.version.bot.disqualified):
        return "disqualified"
    if isinstance(place, Entrant) and place.is_out:
        return "withdrawn"
    if upload and upload.outcome == SubmissionStatus.PENDING:
        return "awaiting validation"
    if upload and upload.status != JobStatus.FINISHED:
        return "not validated"
    if isinstance(place, Enrolment):
        return "late" if place.late_version_id == place.version_id else "retired"
    if upload and upload.outcome == SubmissionStatus.REJECTED:
        return "rejected"
    if place is None:
        return "not submitted" if upload is None else "left out"
    return "entered" if place.tournament.status == TournamentStatus.OPEN else "left out"
