"""Entering a tournament, and withdrawing from one."""

from django.db import transaction
from django.db.models import Q, QuerySet

from ..models.bots import Bot, Version
from ..models.jobs import UNFINISHED
from ..models.matches import seated
from ..models.submissions import Submission
from ..models.tournaments import Admission, Entrant, Tournament, TournamentStatus
from ..queries.versions import accepted_versions
from ..refusals import RefusedError
from .accounts import lock_owner
from .admission import check_deadline, check_member, check_not_disqualified, check_room
from .matches import call_off


def lock_tournament(tournament: Tournament) -> Tournament:
    """As it is now. Every change to a tournament holds this lock, so they happen in turn."""
    return Tournament.objects.select_for_update(no_key=True).get(pk=tournament.pk)


def add_entrant(tournament: Tournament, bot: Bot, version: Version | None) -> Entrant:
    """With no version, it plays the newest that was accepted by the deadline."""
    check_not_disqualified(bot)
    check_member(tournament, bot.owner)
    if version is not None and not accepted_versions().contains(version):
        raise RefusedError(f"{version} has not passed validation.")
    return tournament.entrants.update_or_create(bot=bot, defaults={"version": version})[0]


@transaction.atomic
def enter_tournament(tournament: Tournament, bot: Bot, version: Version | None = None) -> Entrant:
    """An author's own entry. Entering again changes the version."""
    lock_owner(bot.owner_id)
    tournament = lock_tournament(tournament)
    check_deadline(tournament)
    if tournament.status != TournamentStatus.OPEN:
        raise RefusedError(
            f"The tournament {tournament} is {tournament.status}: entries are closed."
        )
    if not tournament.entrants.filter(bot=bot).exists():
        if tournament.admission != Admission.OPEN:
            raise RefusedError(f"{tournament} is not open to all: its organiser chose the field.")
        _find_room(tournament, bot)
    return add_entrant(tournament, bot, version)


def _find_room(tournament: Tournament, bot: Bot) -> None:
    """A name whose every upload was rejected must not use up a student's only place.

    It leaves, or its next accepted upload would bring it back beyond the limit.
    """
    if tournament.max_entries is None:
        return
    own = tournament.entrants.filter(bot__owner=bot.owner_id).select_related("bot")
    pending = Submission.objects.filter(status__in=UNFINISHED).values("version__bot")
    own.exclude(Q(bot__in=accepted_versions().values("bot")) | Q(bot__in=pending)).delete()
    check_room(tournament, bot.owner, [each.bot.name for each in own], "withdraw")


@transaction.atomic
def withdraw(tournament: Tournament, bot: Bot) -> Entrant:
    """Before the start it leaves no trace. After, it loses every fixture not yet decided."""
    tournament = lock_tournament(tournament)
    entrant = tournament.entrants.filter(bot=bot).first()
    if entrant is None:
        raise RefusedError(f"{bot} is not in the tournament {tournament}.")
    if tournament.status == TournamentStatus.OPEN:
        entrant.delete()
    elif tournament.status == TournamentStatus.RUNNING:
        tournament.entrants.filter(pk=entrant.pk).update(withdrawn=True)
        # A house bot that withdraws is still the others' opponent in their games for marks.
        as_entrant = seated(version=entrant.version, team="a") | (
            seated(version=entrant.version) & Q(fixture__isnull=False)
        )
        call_off(tournament.matches.filter(as_entrant))
    else:
        raise RefusedError(f"The tournament {tournament} is {tournament.status}.")
    entrant.withdrawn = True
    return entrant


def withdraw_everywhere(entrants: QuerySet[Entrant]) -> None:
    live = entrants.filter(tournament__status__in=(TournamentStatus.OPEN, TournamentStatus.RUNNING))
    for entrant in live.order_by("tournament"):
        withdraw(entrant.tournament, entrant.bot)
