"""What can be done to a match: cancel it, or have it played again."""

from django.db import transaction
from django.db.models.functions import Now

from ..models.accounts import User
from ..models.jobs import JobStatus
from ..models.matches import Match, MatchKind
from ..models.tournaments import Fixture, Tournament, TournamentStatus
from ..queries.access import own_ids
from ..refusals import ForbiddenError, RefusedError
from .admission import check_not_disqualified, check_not_erased, check_plays_as_it_did
from .matches import call_off, set_again
from .ratings import add_to_totals, mark_changed


@transaction.atomic
def cancel(match: Match) -> None:
    """A finished match's result is taken back. Its replay stays."""
    if match.ladder_id is not None:
        mark_changed(match.ladder_id)
    elif match.tournament_id is not None:
        Tournament.objects.select_for_update(no_key=True).get(pk=match.tournament_id)
    match = Match.objects.select_for_update(no_key=True).get(pk=match.pk)
    if match.kind == MatchKind.TABLE:
        raise RefusedError(f"{match} was played at a live table, and cannot be taken back.")
    successor = Match.objects.filter(replaces=match).first()
    counts = match.rated or match.kind == MatchKind.MARKING
    if match.status == JobStatus.CANCELLED:
        instead = f" {successor} plays in its place." if successor else ""
        raise RefusedError(f"{match} is already cancelled.{instead}")
    if successor:
        raise RefusedError(f"{match} was already set again. See match {successor.pk}.")
    if match.tournament is not None:
        _reopen(match.tournament, match)
    elif counts and match.ladder and match.season != match.ladder.season:
        raise RefusedError(f"{match} belongs to a closed season, whose table is kept for good.")
    elif match.rated and match.status == JobStatus.FINISHED:
        add_to_totals(match, -1)
    Match.objects.filter(pk=match.pk).update(
        status=JobStatus.CANCELLED, finished_at=match.finished_at or Now(), lease_until=None
    )


def cancel_for(user: User, match: Match) -> None:
    """Staff may cancel any match, and anyone a challenge of their own until it ends."""
    if user.is_staff:
        cancel(match)
    elif match.kind != MatchKind.CHALLENGE or match.sponsor_id not in own_ids(user):
        raise ForbiddenError("Only staff can cancel a match, unless it is your own challenge.")
    elif not call_off(Match.objects.filter(pk=match.pk)):
        raise RefusedError(f"{match} has already ended.")


@transaction.atomic
def rerun(match: Match) -> Match:
    """A new match on the same deals takes its place, so the games count once."""
    cancel(match)
    match = Match.objects.get(pk=match.pk)
    _check_bots_may_play(match)
    return set_again(match)


def _check_bots_may_play(match: Match) -> None:
    versions = list(match.versions)
    for version in versions:
        check_not_disqualified(version.bot)
        check_not_erased(version)
        if match.tournament is None:
            check_plays_as_it_did(version)
    if match.tournament is not None:
        entered = versions if match.fixture else [match.leaders[0]]
        entrants = match.tournament.entrants.filter(version__in=entered)
        if gone := next((entrant for entrant in entrants if entrant.is_out), None):
            raise RefusedError(f"{gone} is withdrawn from {match.tournament}, so it cannot play.")


def _reopen(tournament: Tournament, match: Match) -> None:
    if tournament.status == TournamentStatus.CANCELLED:
        raise RefusedError(f"The tournament {tournament} is cancelled.")
    if fixture := match.fixture:
        if not fixture.can_be_reopened:
            raise RefusedError(f"Later rounds of {tournament} were paired on this match's result.")
        _cancel_what_followed(fixture, match)
        tournament.fixtures.filter(pk=fixture.pk).update(decided=False)
    Tournament.objects.filter(pk=tournament.pk).update(
        status=TournamentStatus.RUNNING, finished_at=None
    )


def _cancel_what_followed(fixture: Fixture, match: Match) -> None:
    """A fixture's later matches are extra pairs, due only because this one left it level."""
    later = fixture.matches.filter(pk__gt=match.pk)
    if match.status == JobStatus.FAILED and (successor := later.last()):
        raise RefusedError(f"{match} was already set again. See match {successor.pk}.")
    call_off(later)
    later.filter(status=JobStatus.FINISHED).update(status=JobStatus.CANCELLED)
