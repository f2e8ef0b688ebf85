"""Giving one person, or their group, a later deadline, and taking it back."""

from django.db import transaction

from ..models.accounts import User
from ..models.extensions import Extension
from ..models.ladders import Ladder
from ..models.tournaments import Tournament, TournamentStatus
from ..queries.contest_notices import in_full
from ..queries.groups import owner_in
from ..refusals import RefusedError
from .admission import check_member
from .deadlines import read_deadline
from .entrants import lock_tournament
from .fallbacks import apply_deadlines


def _as_it_is_now(contest: Ladder | Tournament) -> Ladder | Tournament:
    if isinstance(contest, Ladder):
        return Ladder.objects.select_for_update(no_key=True).get(pk=contest.pk)
    tournament = lock_tournament(contest)
    if tournament.status != TournamentStatus.OPEN:
        raise RefusedError(
            f"The tournament {tournament} is {tournament.status}, so it is too late."
        )
    return tournament


@transaction.atomic
def extend(
    contest: Ladder | Tournament, member: User, deadline: str, time_zone: str = ""
) -> Extension:
    """It replaces any that they have. By default it is in the contest's own time zone."""
    contest = _as_it_is_now(contest)
    member = owner_in(contest, member)
    check_member(contest, member)
    moment, _zone = read_deadline(deadline, time_zone or contest.time_zone)
    if contest.deadline is None:
        raise RefusedError(f"{contest} has no deadline to extend.")
    if moment is None or moment <= contest.deadline:
        everyones = in_full(contest.deadline, contest.time_zone)
        raise RefusedError(f"An extension must be later than everyone's deadline: {everyones}.")
    extension: Extension
    extension, _ = contest.extensions.update_or_create(user=member, defaults={"deadline": moment})
    _apply(contest, member)
    return extension


@transaction.atomic
def end_extension(contest: Ladder | Tournament, member: User) -> None:
    for owner in {member, owner_in(contest, member)}:
        _as_it_is_now(contest).extensions.filter(user=owner).delete()
        _apply(contest, owner)


def _apply(contest: Ladder | Tournament, member: User) -> None:
    """A tournament looks at the times of uploads only when it starts."""
    if isinstance(contest, Ladder):
        apply_deadlines(contest, contest.enrolments.filter(bot__owner=member))
