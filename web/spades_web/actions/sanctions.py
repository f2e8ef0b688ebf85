"""Disqualifying a bot and suspending an account, and undoing each."""

from django.db import transaction

from ..models.accounts import User
from ..models.bots import Bot
from ..models.entries import Enrolment, Wish
from ..models.ladders import Ladder
from ..refusals import RefusedError
from .accounts import lock_owner
from .entrants import take_back_walkovers
from .entries import check_ladder_has_room
from .ratings import mark_ladders_changed


@transaction.atomic
def set_disqualified(bot: Bot, disqualified: bool) -> list[str]:
    """Current seasons are refitted. Returns a sentence for whatever could not be undone.

    Its matches in the queue are left to be played, since they count if it is reinstated.
    """
    if bot.owner.is_house:
        raise RefusedError("A house bot cannot be disqualified. Retire it from a ladder instead.")
    lock_owner(bot.owner_id)
    mark_ladders_changed(bot.enrolments.all())
    full = [] if disqualified else _ladders_without_room(bot)
    bot.enrolments.filter(ladder__in=full).update(wish=Wish.RETIRED)
    Bot.objects.filter(pk=bot.pk).update(disqualified=disqualified)
    return [
        *(f"It stays retired on {ladder}: another bot took its place." for ladder in full),
        *(
            f"In {tournament}, the fixtures that it lost meanwhile stand: play has moved on."
            for tournament in take_back_walkovers(bot.entrants.all())
        ),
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
def set_suspended(by: User, user: User, suspended: bool) -> None:
    """Its password, sessions and tokens stop working, and its bots are paused."""
    if user == by:
        raise RefusedError("You cannot suspend your own account.")
    User.objects.filter(pk=user.pk).update(is_active=not suspended)
    mark_ladders_changed(Enrolment.objects.filter(bot__owner=user))
