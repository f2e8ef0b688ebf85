"""Making a ladder, changing it, and closing its season."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.utils import timezone

from spades_arena.bots.house.catalogue import OWNER

from ..models.ladders import Ladder, Season
from ..models.ratings import Rating
from ..queries.access import is_member
from ..queries.contest_notices import in_full
from ..queries.exports import results_rows, roster_rows
from ..queries.standings import awaits_uploads, standings
from ..refusals import RefusedError, check
from .accounts import lock_contests
from .clubs import club_named
from .deadlines import read_deadline
from .entries import enter_house_bots
from .fallbacks import apply_deadlines
from .matches import call_off
from .ratings import mark_changed, refit
from .request_keys import request_key


@transaction.atomic
def save_ladder(ladder: Ladder) -> None:
    if ladder.pk is None:
        check(ladder)
        ladder.save()
    else:
        mark_changed(ladder.pk)
        check(ladder)
        stored = Ladder.objects.get(pk=ladder.pk)
        if stored.deadline != ladder.deadline:
            apply_deadlines(ladder, ladder.enrolments.all())
        if ladder.forbids_judge and stored.judge != ladder.judge:
            _check_nobody_uses_judge(ladder)
        if (stored.club, stored.group_size) != (ladder.club, ladder.group_size):
            for enrolment in ladder.enrolments.select_related("bot__owner"):
                enrolment.left_club = not is_member(ladder, enrolment.bot.owner)
                enrolment.save(update_fields=["left_club"])
        if stored.clock != ladder.clock:
            ladder.entries.filter(bot__owner__username=OWNER).update(fault_pause="")
        # Not the revisions, which workers are raising meanwhile.
        edited = (f.name for f in Ladder._meta.fields if f.editable and not f.primary_key)
        ladder.save(update_fields=list(edited))
    enter_house_bots(ladder)


def _check_nobody_uses_judge(ladder: Ladder) -> None:
    if users := [str(entry.version) for entry in standings(ladder) if entry.version.uses_judge]:
        raise RefusedError(
            f"The judge is used on {ladder} by {', '.join(users[:20])}. "
            "Retire those bots before you forbid it."
        )


@transaction.atomic
def change_ladder(
    ladder: Ladder, fields: Mapping[str, Any], *, close_season_first: bool = False, once: str = ""
) -> Season | None:
    """All of it or none. `club` is given by name. Returns the season that was closed."""
    if ladder.pk is None:
        lock_contests()
        ladder.request_key = request_key(once, sorted(fields.items()))
        if once and (first := Ladder.objects.filter(request_key=ladder.request_key).first()):
            ladder.pk = first.pk
            ladder.refresh_from_db()
            return None
    closed = close_season(ladder) if close_season_first else None
    for name, value in fields.items():
        setattr(ladder, name, club_named(value) if name == "club" else value)
    save_ladder(ladder)
    return closed


def set_paused(ladder: Ladder, paused: bool) -> None:
    Ladder.objects.filter(pk=ladder.pk).update(paused=paused)


@transaction.atomic
def close_season(
    ladder: Ladder, number: int | None = None, deadline: str = "", time_zone: str = ""
) -> Season:
    """The next opens with the same bots and no games. With `number`, asking twice closes one.

    `deadline` is the next season's. Extensions end with the season that they were given in.
    """
    mark_changed(ladder.pk)
    ladder.refresh_from_db()
    if number not in (None, ladder.season):
        raise RefusedError(f"The current season of {ladder} is {ladder.season}, not {number}.")
    moment, zone = read_deadline(deadline, time_zone) if deadline else (None, ladder.time_zone)
    if moment is not None and moment <= timezone.now():
        raise RefusedError(f"The next season's deadline, {in_full(moment, zone)}, has passed.")
    if ladder.is_in_extension:
        raise RefusedError(
            f"An extension on {ladder} runs until {ladder.text_of(ladder.last_deadline)}. "
            "Close the season after that, or take the extension back."
        )
    if ladder.is_past_deadline and awaits_uploads(ladder):
        raise RefusedError(
            f"Uploads that reached {ladder} by its deadline still await validation. "
            "Close the season once the ladder is settled."
        )
    call_off(ladder.matches.filter(rated=True))
    refit(ladder)
    season = ladder.seasons.create(
        number=ladder.season,
        rule_options=ladder.rule_options,
        table=results_rows(ladder),
        roster=roster_rows(ladder),
    )
    ladder.meetings.all().delete()
    Rating.objects.filter(entry__ladder=ladder).update(wins=0, draws=0, losses=0, trend=[])
    Ladder.objects.filter(pk=ladder.pk).update(
        season=season.number + 1, deadline=moment, time_zone=zone
    )
    ladder.extensions.all().delete()
    ladder.refresh_from_db()
    apply_deadlines(ladder, ladder.enrolments.all())
    ladder.refresh_from_db()
    refit(ladder)
    return season
