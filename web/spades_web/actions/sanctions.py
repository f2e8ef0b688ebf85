"""Disqualifying a bot and suspending an account, and undoing each."""

import logging

from django.db import transaction
from django.db.models import QuerySet

from ..models.accounts import User
from ..models.bots import Bot
from ..models.entries import Enrolment, Wish
from ..models.ladders import Ladder
from ..models.matches import STOPPED_BY_SANCTION, Match, seated
from ..models.rechecks import with_proof
from ..models.tournaments import LIVE, Entrant, Tournament
from ..refusals import RefusedError
from .accounts import lock_owner
from .entrants import lock_tournament, take_back_walkovers
from .entries import check_ladder_has_room
from .matches import call_off
from .ratings import mark_ladders_changed

log = logging.getLogger(__name__)


@transaction.atomic
def set_disqualified(bot: Bot, disqualified: bool) -> list[str]:
    """Current seasons are refitted. Returns a sentence for whatever could not be undone."""
    if bot.owner.is_house:
        raise RefusedError("A house bot cannot be disqualified. Retire it from a ladder instead.")
    lock_owner(bot.owner_id)
    mark_ladders_changed(bot.enrolments.all())
    full = [] if disqualified else _ladders_without_room(bot)
    bot.enrolments.filter(ladder__in=full).update(wish=Wish.RETIRED)
    Bot.objects.filter(pk=bot.pk).update(disqualified=disqualified)
    if disqualified:
        _stop_matches(Bot.objects.filter(pk=bot.pk))
    else:
        with_proof().filter(version__bot=bot).update(winnings=[], wealth=1)
    return [
        *(f"It stays retired on {ladder}: another bot took its place." for ladder in full),
        *_restore_fixtures(Entrant.objects.filter(bot=bot.pk)),
    ]


def stop_signallers() -> None:
    """Disqualify each bot that rechecks have proved to profit from a side channel."""
    proved = with_proof().values("version__bot")
    for bot in Bot.objects.filter(pk__in=proved, disqualified=False):
        set_disqualified(bot, True)
        log.warning("%s is disqualified for profiting from a side channel. See its page.", bot)


def _stop_matches(bots: QuerySet[Bot]) -> None:
    """Those in the queue too. Under the contests' locks, none is being set at this moment."""
    entered = Entrant.objects.filter(bot__in=bots).values("tournament")
    for tournament in Tournament.objects.filter(pk__in=entered, status__in=LIVE).order_by("pk"):
        lock_tournament(tournament)
    call_off(Match.objects.filter(seated(version__bot__in=bots)), last_failure=STOPPED_BY_SANCTION)


def _restore_fixtures(entrants: QuerySet[Entrant]) -> list[str]:
    return [
        f"In {tournament}, the fixtures that it lost meanwhile stand: play has moved on."
        for tournament in take_back_walkovers(entrants)
    ]


def _ladders_without_room(bot: Bot) -> list[Ladder]:
    full = []
    for enrolment in bot.enrolments.exclude(wish=Wish.RETIRED).order_by("ladder"):
        try:
            check_ladder_has_room(enrolment.ladder, bot)
        except RefusedError:
            full.append(enrolment.ladder)
    return full


@transaction.atomic
def set_suspended(by: User, user: User, suspended: bool) -> list[str]:
    """Its password, sessions and tokens stop working, and its bots stop playing. A group's go on.

    Returns a sentence for whatever could not be undone.
    """
    if user == by:
        raise RefusedError("You cannot suspend your own account.")
    owners = [user.pk, *user.own_groups.filter(is_alias=True).values_list("pk", flat=True)]
    User.objects.filter(pk__in=owners).update(is_active=not suspended)
    mark_ladders_changed(Enrolment.objects.filter(bot__owner__in=owners))
    if suspended and not user.is_house:
        _stop_matches(Bot.objects.filter(owner__in=owners))
    return _restore_fixtures(Entrant.objects.filter(bot__owner__in=owners))
