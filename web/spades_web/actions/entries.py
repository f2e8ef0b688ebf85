"""Putting versions on a ladder and taking them off. `models/entries.py` lists the facts."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from ..models.bots import Bot, Version
from ..models.entries import IS_LISTED, LISTED, Enrolment, Entry, Wish
from ..models.jobs import UNFINISHED
from ..models.ladders import Ladder
from ..models.ratings import Rating
from ..models.submissions import Submission
from ..queries.access import Visitor, is_member, is_staff, own_ids, require_owner
from ..refusals import RefusedError
from .accounts import lock_owner
from .admission import (
    check_deadline,
    check_judge,
    check_member,
    check_not_disqualified,
    check_not_erased,
    check_room,
)
from .mail import tell_of_pause
from .ratings import mark_changed
from .versions import house_versions, renewed


def _pending(ladder: Ladder) -> QuerySet[Submission]:
    return ladder.submissions.filter(status__in=UNFINISHED)


def check_ladder_has_room(ladder: Ladder, bot: Bot) -> None:
    """Call it with the owner locked. An upload that awaits validation holds a place too."""
    listed = ladder.entries.filter(IS_LISTED).values("bot")
    retired = ladder.enrolments.filter(wish=Wish.RETIRED).values("bot")
    pending = (
        _pending(ladder).exclude(starts_play=False, version__bot__in=retired).values("version__bot")
    )
    holding = list(bot.owner.bots.filter(Q(pk__in=listed) | Q(pk__in=pending)))
    if bot not in holding:
        check_room(ladder, bot.owner, [other.name for other in holding], "retire")


def check_may_enter(
    ladder: Ladder, bot: Bot, *, at: datetime | None = None, as_staff: bool = False
) -> None:
    """Call it with the owner locked."""
    check_not_disqualified(bot)
    check_member(ladder, bot.owner)
    if not as_staff:
        check_deadline(ladder, bot.owner, at)
        if ladder.enrolments.filter(bot=bot, staff_order=Wish.RETIRED).exists():
            raise RefusedError(f"Staff retired {bot} from {ladder}. Only staff can bring it back.")
    check_ladder_has_room(ladder, bot)


def _change(enrolment: Enrolment, **facts: Any) -> None:
    for name, value in facts.items():
        setattr(enrolment, name, value)
    enrolment.save(update_fields=facts)


@transaction.atomic
def enter(
    ladder: Ladder, version: Version, *, starts_play: bool = True, takes_over: bool = True
) -> None:
    """The version takes over from the bot's older ones, but not from a newer that got in first."""
    mark_changed(ladder.pk)
    enrolment, _ = ladder.enrolments.get_or_create(bot=version.bot, defaults={"version": version})
    _add_entry(enrolment, version)
    if version.upload.number >= enrolment.version.upload.number:
        _change(
            enrolment,
            version=version if takes_over else enrolment.version,
            late_version=None if takes_over else enrolment.late_version,
            wish=Wish.PLAYING if starts_play else enrolment.wish,
            left_club=not is_member(ladder, version.bot.owner),
        )


def _add_entry(enrolment: Enrolment, version: Version, fault_pause: str = "") -> None:
    entry = enrolment.entries.create(
        ladder=enrolment.ladder, version=version, bot=version.bot, fault_pause=fault_pause
    )
    Rating.objects.create(entry=entry)


def with_todays_judge(entry: Entry) -> Entry:
    """The entry of the same upload that can play now. A new one has no games."""
    version, enrolment = renewed(entry.version), entry.enrolment
    if not enrolment.entries.filter(version=version).exists():
        _add_entry(enrolment, version, entry.fault_pause)
    return enrolment.entries.get(version=version)


def enter_house_bots(ladder: Ladder) -> None:
    """A ladder keeps the rungs that it began with, since a class may be marked against them."""
    versions = house_versions()
    rungs = set(
        ladder.entries.filter(bot__owner=versions[0].bot.owner).values_list("bot", flat=True)
    )
    for version in versions:
        is_wanted = not rungs or version.bot_id in rungs
        if is_wanted and not ladder.entries.filter(version=version).exists():
            enter(ladder, version)


def _enrolment(ladder: Ladder, bot: Bot, by: Visitor) -> Enrolment:
    """With the ladder locked, for a change that `by` asks for."""
    require_owner(by, bot.owner_id, bot)
    mark_changed(ladder.pk)
    enrolment = ladder.enrolments.filter(bot=bot).first()
    if enrolment is None:
        raise RefusedError(f"{bot} has no accepted version on the ladder {ladder}. Submit one.")
    if any(entry.version.is_anchor for entry in enrolment.entries.select_related("version")):
        raise RefusedError(f"{bot} anchors the ratings, so it always plays.")
    return enrolment


def _entry(enrolment: Enrolment, number: int | None = None) -> Entry:
    """By default the chosen version's."""
    entry = enrolment.entries.filter(version__number=number or enrolment.version.number).first()
    if entry is None:
        numbers = sorted(enrolment.entries.values_list("version__number", flat=True))
        raise RefusedError(
            f"The ladder {enrolment.ladder} has not accepted {enrolment.bot}@{number}, "
            f"only: {', '.join(map(str, numbers))}."
        )
    return entry


@transaction.atomic
def activate(ladder: Ladder, bot: Bot, by: Visitor, version: int | None = None) -> Entry:
    """Resume a bot, or go back to a version that this ladder accepted. Its rating returns too.

    Staff undo their own order, if there is one, and leave the owner's wish as it was. With none
    to undo they act for the owner, also after a deadline.
    """
    lock_owner(bot.owner_id)
    enrolment = _enrolment(ladder, bot, by)
    entry = with_todays_judge(_entry(enrolment, version))
    check_not_erased(entry.version)
    has_order = enrolment.staff_order != Wish.PLAYING
    if has_order and not is_staff(by):
        raise RefusedError(
            f"Staff {enrolment.staff_order} {bot} on {ladder}. Only staff can put it back in play."
        )
    if entry.state not in LISTED:  # Resuming changes no entry, so the deadline allows it.
        check_may_enter(ladder, bot, as_staff=is_staff(by))
        check_judge(ladder, entry.version)
        if entry.version != enrolment.version:
            _pending(ladder).filter(version__bot=bot).update(takes_over=False)
        _change(enrolment, version=entry.version, left_club=False, late_version=None)
    if has_order:
        _change(enrolment, staff_order=Wish.PLAYING)
    else:
        _wish(enrolment, Wish.PLAYING)
        paused = enrolment.entries.filter(pk=entry.pk).exclude(fault_pause="")
        paused.update(fault_pause="", faulty_streak=0)
    return _entry(enrolment, entry.version.number)


def _wish(enrolment: Enrolment, wish: Wish) -> None:
    """It is the owner's latest word, so it outlasts an upload that was made before it."""
    _change(enrolment, wish=wish)
    waiting = _pending(enrolment.ladder).filter(version__bot=enrolment.bot)
    waiting.update(starts_play=wish == Wish.PLAYING)


def _stop(enrolment: Enrolment, wish: Wish, by: Visitor, seen: int | None) -> Entry:
    """After a deadline only staff change who plays, so nobody can stop on a lucky record.

    `seen` is the version that was on the page.
    """
    ladder, bot = enrolment.ladder, enrolment.bot
    if seen not in (None, enrolment.version.number):
        raise RefusedError(f"{enrolment.version} has taken over meanwhile, so nothing was done.")
    if ladder.is_closed_to(bot.owner_id) and not is_staff(by):
        raise RefusedError(
            f"Entries to {ladder} closed at {ladder.text_of(ladder.deadline_for(bot.owner_id))}, "
            f"so only staff can {'pause' if wish == Wish.PAUSED else 'retire'} {bot}."
        )
    if bot.owner_id in own_ids(by):
        _wish(enrolment, wish)
    elif enrolment.staff_order != wish:
        _change(enrolment, staff_order=wish)
        if wish == Wish.PAUSED:
            tell_of_pause(paused := _entry(enrolment), paused.pause_reason)
    return _entry(enrolment)


@transaction.atomic
def retire(ladder: Ladder, bot: Bot, by: Visitor, seen: int | None = None) -> Entry:
    return _stop(_enrolment(ladder, bot, by), Wish.RETIRED, by, seen)


@transaction.atomic
def pause(ladder: Ladder, bot: Bot, by: Visitor, seen: int | None = None) -> Entry:
    enrolment = _enrolment(ladder, bot, by)
    if _entry(enrolment).state not in LISTED:
        raise RefusedError(f"{bot} is retired from the ladder {ladder}, so it plays no matches.")
    return _stop(enrolment, Wish.PAUSED, by, seen)
