"""Making a ladder, and changing it."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction

from spades_arena.bots.house.catalogue import OWNER

from ..models.ladders import Ladder, Season
from ..queries.access import is_member
from ..queries.standings import standings
from ..refusals import RefusedError, check
from .accounts import lock_contests
from .clubs import club_named
from .entries import enter_house_bots
from .fallbacks import apply_deadlines
from .ratings import mark_changed
from .request_keys import request_key
from .seasons import close_season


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


def change_ladder(
    ladder: Ladder, fields: Mapping[str, Any], *, close_season_first: bool = False, once: str = ""
) -> Season | None:
    """All of it or none. `club` is given by name. Returns the season that was closed."""
    if close_season_first:
        return close_season(ladder, then=lambda: _change(ladder, fields, once))
    _change(ladder, fields, once)
    return None


@transaction.atomic
def _change(ladder: Ladder, fields: Mapping[str, Any], once: str) -> None:
    if ladder.pk is None:
        lock_contests()
        ladder.request_key = request_key(once, sorted(fields.items()))
        if once and (first := Ladder.objects.filter(request_key=ladder.request_key).first()):
            ladder.pk = first.pk
            ladder.refresh_from_db()
            return
    for name, value in fields.items():
        setattr(ladder, name, club_named(value) if name == "club" else value)
    save_ladder(ladder)


def set_paused(ladder: Ladder, paused: bool) -> None:
    Ladder.objects.filter(pk=ladder.pk).update(paused=paused)
