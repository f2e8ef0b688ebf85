"""Putting versions on a ladder and taking them off."""

import logging
from typing import Final

from django.db import transaction
from django.db.models import F, Q

from ..bots.house import house_versions
from ..bots.models import Bot, Version
from ..bots.versions import lock_owner
from ..contests.admission import (
    check_deadline,
    check_member,
    check_not_disqualified,
    check_room,
    is_member,
)
from ..refusals import RefusedError
from ..work.models import UNFINISHED
from .models import LISTED, Entry, Ladder, Rating, State

FIRST_LADDER: Final = "open"
FAULTY_MATCHES: Final = 3
FAULTY_SHARE: Final = 0.25
SUSPENDED: Final = "Its owner's account was suspended."

log = logging.getLogger(__name__)


def mark_changed(ladder_id: int) -> None:
    """Ask for a refit. Call it before changing a ladder's entries or totals, in that transaction.

    It holds the ladder's row until the commit, so those changes happen one at a time and always
    take their locks in the same order.
    """
    Ladder.objects.filter(pk=ladder_id).update(revision=F("revision") + 1)


def check_may_enter(ladder: Ladder, bot: Bot, *, even_if_late: bool = False) -> None:
    """Call it with the owner locked. An upload that awaits its verdict holds a place too."""
    check_not_disqualified(bot)
    check_member(ladder, bot.owner)
    if not even_if_late:
        check_deadline(ladder)
    listed = ladder.entries.filter(state__in=LISTED).values("bot")
    pending = ladder.submissions.filter(status__in=UNFINISHED).values("version__bot")
    holding = list(bot.owner.bots.filter(Q(pk__in=listed) | Q(pk__in=pending)))
    if bot not in holding:
        check_room(ladder, bot.owner, [other.name for other in holding], "retire")


@transaction.atomic
def enter(ladder: Ladder, version: Version) -> Entry:
    """The version takes over from the bot's older ones, but not from a newer that got in first."""
    mark_changed(ladder.pk)
    listed = ladder.entries.filter(bot=version.bot_id, state__in=LISTED)
    outdated = listed.filter(version__number__gt=version.number).exists()
    if not outdated:
        listed.update(state=State.REPLACED, pause_reason="")
    state = State.REPLACED if outdated else State.ACTIVE
    entry = ladder.entries.create(version=version, bot_id=version.bot_id, state=state)
    Rating.objects.create(entry=entry)
    return entry


def admit(ladder: Ladder, version: Version) -> None:
    """Enter an accepted upload, subject to whatever staff did while it waited."""
    mark_changed(ladder.pk)
    bot = Bot.objects.select_related("owner").get(pk=version.bot_id)
    if bot.disqualified or not is_member(ladder, bot.owner):
        return
    enter(ladder, version)
    if not bot.owner.is_active:
        pause(ladder, bot, SUSPENDED)


def enter_house_bots(ladder: Ladder) -> None:
    for version in house_versions():
        if not ladder.entries.filter(version=version).exists():
            enter(ladder, version)


def _entries_to_change(ladder: Ladder, bot: Bot) -> list[Entry]:
    """The listed one, if any, and then the rest from the newest."""
    mark_changed(ladder.pk)
    entries = ladder.entries.filter(bot=bot).select_related("version").order_by("-version__number")
    if not entries:
        raise RefusedError(f"{bot} has no accepted version on the ladder {ladder}. Submit one.")
    if any(entry.version.is_anchor for entry in entries):
        raise RefusedError(f"{bot} anchors the ratings, so it always plays.")
    return sorted(entries, key=lambda entry: entry.state not in LISTED)


def _set_state(entry: Entry, state: State, reason: str = "") -> Entry:
    entry.state, entry.pause_reason, entry.faulty_streak = state, reason, 0
    entry.save(update_fields=["state", "pause_reason", "faulty_streak"])
    return entry


@transaction.atomic
def activate(
    ladder: Ladder, bot: Bot, number: int | None = None, *, even_if_late: bool = False
) -> Entry:
    """Resume a bot, or go back to a version that this ladder accepted. Its rating returns too."""
    lock_owner(bot.owner_id)
    entries = _entries_to_change(ladder, bot)
    chosen = [entry for entry in entries if number in (None, entry.version.number)]
    if not chosen:
        accepted = ", ".join(map(str, sorted(entry.version.number for entry in entries)))
        raise RefusedError(
            f"The ladder {ladder} has not accepted {bot}@{number}, only: {accepted}."
        )
    if chosen[0].state not in LISTED:  # Resuming changes no entry, so the deadline allows it.
        check_may_enter(ladder, bot, even_if_late=even_if_late)
    if entries[0] is not chosen[0] and entries[0].state in LISTED:
        _set_state(entries[0], State.REPLACED)
    return _set_state(chosen[0], State.ACTIVE)


@transaction.atomic
def retire(ladder: Ladder, bot: Bot) -> Entry:
    return _set_state(_entries_to_change(ladder, bot)[0], State.RETIRED)


@transaction.atomic
def pause(ladder: Ladder, bot: Bot, reason: str = "Paused on request.") -> Entry:
    entry = _entries_to_change(ladder, bot)[0]
    if entry.state not in LISTED:
        raise RefusedError(f"{bot} is retired from the ladder {ladder}, so it plays no matches.")
    return _set_state(entry, State.PAUSED, reason)


def note_conduct(entry: Entry, games: int, faults: list[str], match_id: int) -> None:
    """Pause an entry that forfeits much of several matches in a row. `faults` are their kinds."""
    entry.faulty_streak = entry.faulty_streak + 1 if len(faults) >= FAULTY_SHARE * games else 0
    entry.save(update_fields=["faulty_streak"])
    exempt = entry.state != State.ACTIVE or entry.bot.owner.is_house
    if entry.faulty_streak >= FAULTY_MATCHES and not exempt:
        reason = (
            f"It forfeited at least {FAULTY_SHARE:.0%} of the games in each of its last "
            f"{FAULTY_MATCHES} matches. In match {match_id} that was {len(faults)} of {games} "
            f"({', '.join(sorted(set(faults)))}); `arena download {match_id}` has the details. "
            "Submit a fix, or resume it with `arena activate`."
        )
        _set_state(entry, State.PAUSED, reason)
        log.info("%s is paused. %s", entry, reason)
