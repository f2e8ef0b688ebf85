"""Disqualifying a bot, suspending an account and making one staff, and undoing each."""

from django.db import transaction
from django.db.models import Q

from ..accounts.models import User
from ..bots.models import Bot
from ..ladders.entries import SUSPENDED, mark_changed, pause, retire
from ..ladders.models import LISTED, Entry, State
from ..matches.models import SEATS, Match
from ..matches.overruling import call_off
from ..refusals import RefusedError
from ..tournaments.entering import withdraw_everywhere


@transaction.atomic
def set_disqualified(bot: Bot, disqualified: bool) -> None:
    """Current seasons are refitted. A reinstated bot stays retired until its owner resumes it."""
    if bot.owner.is_house:
        raise RefusedError("A house bot cannot be disqualified. Retire it from a ladder instead.")
    Bot.objects.filter(pk=bot.pk).update(disqualified=disqualified)
    for entry in bot.entries.order_by("ladder"):
        mark_changed(entry.ladder_id)
        if disqualified and entry.state in LISTED:
            retire(entry.ladder, bot)
    if disqualified:
        withdraw_everywhere(bot.entrants.all())
        seated = Q(*((f"{seat}__in", bot.versions.all()) for seat in SEATS), _connector=Q.OR)
        call_off(Match.objects.filter(seated))


@transaction.atomic
def set_suspended(by: User, user: User, suspended: bool) -> None:
    """Its password, sessions and tokens stop working, and its bots are paused."""
    if user == by:
        raise RefusedError("You cannot suspend your own account.")
    User.objects.filter(pk=user.pk).update(is_active=not suspended)
    playing = Entry.objects.filter(bot__owner=user, state=State.ACTIVE).order_by("ladder")
    for entry in playing if suspended else ():
        pause(entry.ladder, entry.bot, SUSPENDED)


def set_staff(by: User, user: User, staff: bool) -> None:
    if user == by:
        raise RefusedError("You cannot change your own role. Ask another member of staff.")
    User.objects.filter(pk=user.pk).update(is_staff=staff, is_superuser=staff)
