"""Where an author can upload to, and under which ladders' rules they can challenge."""

from django.db.models import Q, QuerySet

from ..models.accounts import User
from ..models.bots import Bot
from ..models.entries import IS_LISTED, Entry
from ..models.ladders import FIRST_LADDER, Ladder
from ..models.tournaments import Admission, Tournament, TournamentStatus
from ..refusals import RefusedError
from .access import Visitor, entering_as, own_ids, signed_in
from .visibility import contests_for, entries_for, find_contest, submissions_for
from .workers import Fleet


def open_contests(author: User) -> list[Ladder | Tournament]:
    may_enter = Q(admission=Admission.OPEN) | Q(entrants__bot__owner__in=own_ids(author))
    events = contests_for(Tournament, author).filter(may_enter, status=TournamentStatus.OPEN)
    contests: list[Ladder | Tournament] = [*contests_for(Ladder, author), *events.distinct()]
    return [each for each in contests if not each.is_closed_to(entering_as(each, author))]


def usual_contest(author: User, offered: list[Ladder | Tournament]) -> Ladder | Tournament | None:
    """A club's member is never sent to a public contest unasked, nor to the wrong class."""
    clubs = set(author.clubs.values_list("pk", flat=True))
    if not clubs:
        return next((contest for contest in offered if contest.club_id is None), None)
    own = [contest for contest in offered if contest.club_id in clubs]
    if len(own) == 1:
        return own[0]
    uploads = submissions_for(author).filter(version__bot__owner__in=own_ids(author))[:20]
    return next((upload.contest for upload in uploads if upload.contest in own), None)


def unnamed_destination(author: User) -> Ladder | Tournament:
    """For an upload that names none. A club's member may be sending homework, which is private."""
    if not (clubs := list(author.clubs.all())):
        return find_contest(Ladder, FIRST_LADDER, author)
    own = [contest for contest in open_contests(author) if contest.club in clubs]
    if len(own) == 1:
        return own[0]
    if own:
        flags = " or ".join(f"--{each._meta.verbose_name} {each}" for each in own)
        problem = f"It could go to several of your club's contests. Say which, with {flags}."
    else:
        problem = f"No contest of {', '.join(map(str, clubs))} takes uploads now."
        for closed in Ladder.objects.filter(club__in=clubs).order_by("-deadline")[:1]:
            deadline = closed.text_of(closed.deadline_for(entering_as(closed, author)))
            problem += f" Entries to {closed} closed at {deadline}."
    raise RefusedError(f"{problem} To make the bot public instead, add --ladder {FIRST_LADDER}.")


def usual_ladder(bot: Bot, visitor: Visitor) -> str:
    """For a command that names none: the bot's only ladder, or else the first."""
    own = list(contests_for(Ladder, visitor).filter(enrolments__bot=bot)[:2])
    return own[0].slug if len(own) == 1 else FIRST_LADDER


def challengers(author: User) -> QuerySet[Entry]:
    """The entries that the author can challenge with, the newest first."""
    own = entries_for(author).filter(IS_LISTED, bot__owner__in=own_ids(author))
    return own.select_related("bot__owner", "ladder").order_by("-pk")


def refusal_for(visitor: Visitor, fleet: Fleet) -> str:
    """With no sandbox, an upload is still taken for a deadline, which the repair may miss."""
    is_due = fleet.refusal and isinstance(visitor, User)
    if is_due and any(contest.deadline for contest in open_contests(signed_in(visitor))):
        return ""
    return fleet.refusal
