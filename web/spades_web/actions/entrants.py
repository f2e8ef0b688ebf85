"""Entering a tournament, and withdrawing from one."""

from datetime import datetime

from django.db import transaction
from django.db.models import Q, QuerySet

from ..models.bots import Bot, Version
from ..models.jobs import UNFINISHED
from ..models.matches import seated
from ..models.submissions import Submission
from ..models.tournaments import LIVE, Admission, Entrant, Tournament, TournamentStatus
from ..queries.access import Visitor, is_staff, own_ids
from ..queries.versions import accepted_versions
from ..refusals import RefusedError
from .accounts import lock_owner
from .admission import check_deadline, check_judge, check_member, check_not_disqualified, check_room
from .matches import call_off, set_again


def lock_tournament(tournament: Tournament) -> Tournament:
    """As it is now. Every change to a tournament holds this lock, so they happen in turn."""
    return Tournament.objects.select_for_update(no_key=True).get(pk=tournament.pk)


def add_entrant(tournament: Tournament, bot: Bot, version: Version | None) -> Entrant:
    """With no version, it plays the newest that was accepted by the deadline."""
    check_not_disqualified(bot)
    check_member(tournament, bot.owner)
    if version is not None and not accepted_versions().contains(version.upload):
        raise RefusedError(f"{version} has not passed validation.")
    facts = {
        "version": version and version.upload,
        "withdrawn": False,
        "withdrawn_by_staff": False,
        "left_club": False,
    }
    return tournament.entrants.update_or_create(bot=bot, defaults=facts)[0]


def _check_may_enter(
    tournament: Tournament, bot: Bot, at: datetime | None, *, by_staff: bool
) -> Entrant | None:
    """Returns the place that it has, or had. The owner and the tournament stay locked."""
    lock_owner(bot.owner_id)
    tournament = lock_tournament(tournament)
    check_deadline(tournament, bot.owner, at)
    if tournament.status != TournamentStatus.OPEN:
        raise RefusedError(
            f"The tournament {tournament} is {tournament.status}: entries are closed."
        )
    entrant = tournament.entrants.filter(bot=bot).first()
    if entrant is None and tournament.admission != Admission.OPEN:
        raise RefusedError(f"{tournament} is not open to all: its organiser chose the field.")
    if entrant and entrant.withdrawn_by_staff and not by_staff:
        raise RefusedError(
            f"Staff withdrew {bot} from {tournament}. Only staff can enter it again."
        )
    if tournament.admission == Admission.OPEN and (entrant is None or entrant.is_out):
        _find_room(tournament, bot)
    return entrant


@transaction.atomic
def enter_tournament(
    tournament: Tournament, bot: Bot, version: Version | None, by: Visitor
) -> Entrant:
    """Entering again changes the version. A bot that was withdrawn gets back the one it had."""
    entrant = _check_may_enter(tournament, bot, None, by_staff=is_staff(by))
    if entrant and entrant.withdrawn:
        version = version or entrant.version
    # A version that is chosen now outlasts an upload that was made before.
    waiting = tournament.submissions.filter(version__bot=bot, status__in=UNFINISHED)
    waiting.update(takes_over=version is None)
    return admit(tournament, bot, version)


def admit(tournament: Tournament, bot: Bot, version: Version | None) -> Entrant:
    """A bot that is already on the server."""
    if playing := version or accepted_versions().filter(bot=bot).first():
        check_judge(tournament, playing)
    return add_entrant(tournament, bot, version)


def hold_place(tournament: Tournament, bot: Bot, *, at: datetime) -> None:
    """For an upload, in its transaction. A chosen version stays until the upload is accepted."""
    entrant = _check_may_enter(tournament, bot, at, by_staff=False)
    add_entrant(tournament, bot, entrant.version if entrant else None)


def unpin(tournament: Tournament, accepted: Version) -> None:
    """The bot goes back to playing its newest version. Call it with the tournament locked."""
    pinned = tournament.entrants.filter(bot=accepted.bot_id, version__number__lt=accepted.number)
    pinned.filter(seed=None).update(version=None)


def _find_room(tournament: Tournament, bot: Bot) -> None:
    """A name whose every upload was rejected must not use up a student's only place.

    It leaves, or its next accepted upload would bring it back beyond the limit.
    """
    if tournament.max_entries is None:
        return
    own = tournament.entrants.filter(bot__owner=bot.owner_id).exclude(bot=bot).select_related("bot")
    pending = Submission.objects.filter(status__in=UNFINISHED).values("version__bot")
    own.exclude(Q(bot__in=accepted_versions().values("bot")) | Q(bot__in=pending)).filter(
        withdrawn=False
    ).delete()
    holding = [each.bot.name for each in own if not each.is_out]
    check_room(tournament, bot.owner, holding, "withdraw")


@transaction.atomic
def withdraw(tournament: Tournament, bot: Bot, by: Visitor) -> Entrant:
    """Before the start it can enter again. After, it loses every fixture not yet decided."""
    tournament = lock_tournament(tournament)
    entrant = tournament.entrants.filter(bot=bot).first()
    if entrant is None or (entrant.seed is None and tournament.status == TournamentStatus.RUNNING):
        raise RefusedError(f"{bot} is not in the tournament {tournament}.")
    if tournament.status not in LIVE:
        raise RefusedError(f"The tournament {tournament} is {tournament.status}.")
    entrant.withdrawn = True
    entrant.withdrawn_by_staff |= bot.owner_id not in own_ids(by)
    entrant.save()
    if tournament.status == TournamentStatus.RUNNING:
        # A house bot that withdraws is still the others' opponent in their games for marks.
        as_entrant = seated(version=entrant.version, team="a") | (
            seated(version=entrant.version) & Q(fixture__isnull=False)
        )
        call_off(tournament.matches.filter(as_entrant))
    return entrant


def take_back_walkovers(entrants: QuerySet[Entrant]) -> list[Tournament]:
    """For bots whose sanction is lifted. Returns the tournaments in which it is too late."""
    too_late = []
    for entrant in entrants.exclude(seed=None).order_by("tournament"):
        tournament = lock_tournament(entrant.tournament)
        missed = [each for each in tournament.fixtures.all() if entrant.seed in each.absent]
        if entrant.is_absent or tournament.status == TournamentStatus.CANCELLED:
            continue
        is_running = tournament.status == TournamentStatus.RUNNING
        again = [each.pk for each in missed if is_running and each.can_be_reopened]
        tournament.fixtures.filter(pk__in=again).update(decided=False, absent=[])
        for_marks = tournament.matches.filter(seated(version=entrant.version), fixture=None)
        for match in for_marks.filter(rerun=None):
            if is_running and match.was_stopped:
                set_again(match)
        if len(again) < len(missed):
            too_late.append(tournament)
    return too_late
