"""Where an author can upload to, and under which ladders' rules they can challenge."""

from django.db.models import Q, QuerySet

from ..models.accounts import User
from ..models.entries import IS_LISTED, Entry
from ..models.ladders import Ladder
from ..models.tournaments import Admission, Tournament, TournamentStatus
from .access import Visitor, signed_in
from .visibility import contests_for, entries_for, submissions_for
from .workers import Fleet


def open_contests(author: User) -> list[Ladder | Tournament]:
    may_enter = Q(admission=Admission.OPEN) | Q(entrants__bot__owner=author)
    events = contests_for(Tournament, author).filter(may_enter, status=TournamentStatus.OPEN)
    contests: list[Ladder | Tournament] = [*contests_for(Ladder, author), *events.distinct()]
    return [contest for contest in contests if not contest.is_closed_to(author.pk)]


def usual_contest(author: User, offered: list[Ladder | Tournament]) -> Ladder | Tournament | None:
    """A club's member is never sent to a public contest unasked, nor to the wrong class."""
    clubs = set(author.clubs.values_list("pk", flat=True))
    if not clubs:
        return next((contest for contest in offered if contest.club_id is None), None)
    own = [contest for contest in offered if contest.club_id in clubs]
    if len(own) == 1:
        return own[0]
    uploads = submissions_for(author).filter(version__bot__owner=author)[:20]
    return next((upload.contest for upload in uploads if upload.contest in own), None)


def challengers(author: User) -> QuerySet[Entry]:
    """The entries that the author can challenge with, the newest first."""
    own = entries_for(author).filter(IS_LISTED, bot__owner=author)
    return own.select_related("bot__owner", "ladder").order_by("-pk")


def refusal_for(visitor: Visitor, fleet: Fleet) -> str:
    """With no sandbox, an upload is still taken for a deadline, which the repair may miss."""
    is_due = fleet.refusal and isinstance(visitor, User)
    if is_due and any(contest.deadline for contest in open_contests(signed_in(visitor))):
        return ""
    return fleet.refusal
