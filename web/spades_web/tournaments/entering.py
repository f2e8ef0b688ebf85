"""Entering a tournament, and withdrawing from one."""

from django.db import transaction
from django.db.models import Q, QuerySet

from spades_arena.house.catalogue import OWNER

from ..accounts.access import Visitor, require_owner
from ..bots.models import Bot, Version
from ..bots.versions import lock_owner
from ..contests.admission import check_deadline, check_member, check_not_disqualified, check_room
from ..contests.visibility import find_versions
from ..matches.overruling import call_off
from ..refusals import RefusedError
from ..submissions.models import Submission
from ..work.models import UNFINISHED, Status
from .models import Admission, Entrant, Stage, Tournament


def lock(tournament: Tournament) -> Tournament:
    """As it is now. Every change to a tournament holds this lock, so they happen in turn."""
    return Tournament.objects.select_for_update(no_key=True).get(pk=tournament.pk)


def accepted_versions() -> QuerySet[Version]:
    """The newest first."""
    passed = Submission.objects.filter(status=Status.FINISHED, failed_step="").values("version")
    versions = Version.objects.filter(Q(pk__in=passed) | Q(bot__owner__username=OWNER))
    return versions.select_related("bot__owner").order_by("-number")


def add_entrant(tournament: Tournament, bot: Bot, version: Version | None) -> Entrant:
    """With no version, it plays the newest that was accepted by the deadline."""
    check_not_disqualified(bot)
    check_member(tournament, bot.owner)
    if version is not None and not accepted_versions().contains(version):
        raise RefusedError(f"{version} has not passed validation.")
    return tournament.entrants.update_or_create(bot=bot, defaults={"version": version})[0]


@transaction.atomic
def enter(tournament: Tournament, bot: Bot, version: Version | None = None) -> Entrant:
    """An author's own entry. Entering again changes the version."""
    lock_owner(bot.owner_id)
    tournament = lock(tournament)
    check_deadline(tournament)
    if tournament.stage != Stage.OPEN:
        raise RefusedError(
            f"The tournament {tournament} is {tournament.stage}: entries are closed."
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
    """Before the start it leaves no trace. After, it loses every tie that is not yet decided."""
    tournament = lock(tournament)
    entrant = tournament.entrants.filter(bot=bot).first()
    if entrant is None:
        raise RefusedError(f"{bot} is not in the tournament {tournament}.")
    if tournament.stage == Stage.OPEN:
        entrant.delete()
    elif tournament.stage == Stage.RUNNING:
        tournament.entrants.filter(pk=entrant.pk).update(withdrawn=True)
        as_entrant = Q(a1=entrant.version) | Q(b1=entrant.version, tie__isnull=False)
        call_off(tournament.matches.filter(as_entrant))
    else:
        raise RefusedError(f"The tournament {tournament} is {tournament.stage}.")
    entrant.withdrawn = True
    return entrant


def withdraw_everywhere(entrants: QuerySet[Entrant]) -> None:
    live = entrants.filter(tournament__stage__in=(Stage.OPEN, Stage.RUNNING))
    for entrant in live.order_by("tournament"):
        withdraw(entrant.tournament, entrant.bot)


def own_choice(label: str, author: Visitor) -> tuple[Bot, Version | None]:
    """The author's bot of that name, and a version only if the label names one."""
    newest = find_versions(label, author)[0]
    require_owner(author, newest.bot.owner_id, newest.bot)
    return newest.bot, newest if "@" in label else None
