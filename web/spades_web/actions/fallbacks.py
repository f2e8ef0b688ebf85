"""Setting a ladder's version aside, for its faults or as late, and putting an earlier one back."""

import logging
from collections.abc import Iterator
from typing import Final

from django.db.models import QuerySet

from ..models.bots import Version
from ..models.entries import Enrolment, Entry, EntryState
from ..models.ladders import Ladder
from ..models.matches import Match
from .entries import with_todays_judge
from .mail import tell_of_pause
from .ratings import mark_changed

FAULTY_MATCHES: Final = 3
FAULTY_SHARE: Final = 0.25

log = logging.getLogger(__name__)


def _earlier(enrolment: Enrolment, version: Version) -> Iterator[Entry]:
    """Those that could play in its place, the newest first."""
    ladder = enrolment.ladder
    entries = enrolment.entries.select_related("version__renews")
    for entry in sorted(entries, key=lambda e: (-e.version.upload.number, -e.version.number)):
        is_late = ladder.is_closed_to(enrolment.bot.owner_id, entry.version.uploaded_at)
        is_barred = is_late or (ladder.forbids_judge and entry.version.uses_judge)
        is_barred |= entry.version.is_erased
        if entry.version.upload.number < version.upload.number and not is_barred:
            yield entry


def apply_deadlines(ladder: Ladder, enrolments: QuerySet[Enrolment]) -> None:
    """Only what was uploaded in time counts. A later deadline brings back what was set aside."""
    mark_changed(ladder.pk)
    for enrolment in enrolments.select_related("bot__owner", "version", "late_version"):
        enrolment.ladder, wanted = ladder, enrolment.late_version or enrolment.version
        owner = enrolment.bot.owner
        is_late = ladder.is_closed_to(owner.pk, wanted.uploaded_at) and not owner.is_house
        if is_late or enrolment.late_version:
            in_time = next(_earlier(enrolment, wanted), None) if is_late else None
            entry = with_todays_judge(in_time or enrolment.entries.get(version=wanted))
            enrolment.version = entry.version
            enrolment.late_version = (wanted if in_time else entry.version) if is_late else None
            enrolment.save(update_fields=["version", "late_version"])


def note_conduct(entry: Entry, games: int, faults: list[str], match_id: int) -> None:
    """Pause an entry that forfeits much of several matches in a row. `faults` are their kinds."""
    entry.faulty_streak = entry.faulty_streak + 1 if len(faults) >= FAULTY_SHARE * games else 0
    exempt = entry.state != EntryState.ACTIVE or entry.bot.owner.is_house
    if entry.faulty_streak >= FAULTY_MATCHES and not exempt:
        entry.fault_pause = (
            f"It forfeited at least {FAULTY_SHARE:.0%} of the games in each of its last "
            f"{FAULTY_MATCHES} matches. In match {match_id} that was {len(faults)} of {games} "
            f"({', '.join(sorted(set(faults)))}); `arena download {match_id}` has the details. "
            "Submit a fix, or resume it with "
            f"`arena activate {entry.bot.name}@{entry.version.number} --ladder {entry.ladder}`."
        )
        entry.fault_pause += _put_back_the_last_good_version(entry)
        log.info("%s is paused. %s", entry, entry.fault_pause)
        tell_of_pause(entry, entry.fault_pause)
    entry.save(update_fields=["faulty_streak", "fault_pause"])


def _put_back_the_last_good_version(faulty: Entry) -> str:
    """Returns what the owner is told of it."""
    enrolment = faulty.enrolment
    earlier = _earlier(enrolment, faulty.version)
    good = next((each for each in earlier if not (each.fault_pause or each.faulty_streak)), None)
    if good is None:
        return ""
    enrolment.version = with_todays_judge(good).version
    enrolment.save(update_fields=["version"])
    return f" Version {enrolment.version.number} was put back in its place."


def pause_for_the_clock(match: Match, house_bot: Version) -> None:
    """Until the clock is changed. If it is the anchor, the whole ladder waits."""
    ladder = Ladder.objects.get(pk=match.contest.pk)
    if ladder.clock != match.clock:
        return
    cause = f"It ran out of time on this ladder's clock, so {str(match).lower()} is not rated."
    if house_bot.is_anchor:
        Ladder.objects.filter(pk=ladder.pk).update(paused=True)
    else:
        ladder.entries.filter(version=house_bot).update(fault_pause=cause)
    log.warning(
        "%s is paused. %s: %s", ladder if house_bot.is_anchor else house_bot, house_bot, cause
    )
