"""Disqualifying a bot and suspending an account, and undoing each."""

from django.db import transaction

from ..models.accounts import User
from ..models.bots import Bot
from ..models.entries import Enrolment, Wish
from ..models.ladders import Ladder
from ..models.matches import Match, seated
from ..refusals import RefusedError
from .accounts import lock_owner
from .entrants import withdraw_everywhere
from .entries import check_ladder_has_room
from .matches import call_off
from .ratings import mark_ladders_changed


@transaction.atomic
def set_disqualified(bot: Bot, disqualified: bool) -> list[Ladder]:
    """Current seasons are refitted. Returns the ladders that have no room for it any more.

    On those, its owner has entered another bot in its place, so it stays retired.
    """
    if bot.owner.is_house:
        raise RefusedError("A house bot cannot be disqualified. Retire it from a ladder instead.")
    lock_owner(bot.owner_id)
    mark_ladders_changed(bot.enrolments.all())
    full = [] if disqualified else _ladders_without_room(bot)
    bot.enrolments.filter(ladder__in=full).update(wish=Wish.RETIRED)
    Bot.objects.filter(pk=bot.pk).update(disqualified=disqualified)
    if disqualified:
        withdraw_everywhere(bot.entrants.all())
        call_off(Match.objects.filter(seated(version__bot=bot)))
    return full


def _ladders_without_room(bot: Bot) -> list[Ladder]:
    full = []
    for enrolment in bot.enrolments.exclude(wish=Wish.RETIRED).order_by("ladder"):
        try:
            check_ladder_has_room(enrolment.ladder, bot)
        except RefusedError:
            full.append(enrolment.ladder)
    return full


@transaction.atomic
def set_suspended(by: User, user: User, suspended: bool) -> None:
    """Its password, sessions and tokens stop working, and its bots are paused."""
    if user == by:
        raise RefusedError("You cannot suspend your own account.")
    User.objects.filter(pk=user.pk).update(is_active=not suspended)
    mark_ladders_changed(Enrolment.objects.filter(bot__owner=user))
