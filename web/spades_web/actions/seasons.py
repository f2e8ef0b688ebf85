"""Closing a ladder's season. The fit, which can take seconds, runs outside the transaction."""

from collections.abc import Callable
from typing import Final

from django.db import transaction
from django.utils import timezone

from ..models.jobs import from_now
from ..models.ladders import Ladder, Season
from ..models.ratings import Rating
from ..queries.contest_notices import in_full
from ..queries.exports import results_rows, roster_rows
from ..queries.ratings import RATED_FIELDS
from ..queries.standings import awaits_uploads
from ..refusals import RefusedError
from .deadlines import read_deadline
from .fallbacks import apply_deadlines
from .goals import check_marks_are_decided
from .matches import call_off
from .ratings import mark_changed, refit

_TRIES: Final = 5
_CLOSING_SECONDS: Final = 30


def close_season(
    ladder: Ladder,
    number: int | None = None,
    deadline: str = "",
    time_zone: str = "",
    *,
    then: Callable[[], None] = lambda: None,
) -> Season:
    """The next opens with the same bots and no games. With `number`, asking twice closes one.

    `deadline` is the next season's. Extensions end with the season that they were given in.
    `then` is called in the transaction that closes it.
    """
    for _ in range(_TRIES):
        ladder.refresh_from_db()
        refit(ladder)
        with transaction.atomic():
            if season := _close(ladder, number, deadline, time_zone):
                then()
        if season:
            ladder.refresh_from_db()
            refit(ladder)
            return season
    raise RefusedError(f"The bots on {ladder} keep changing. Close its season in a minute.")


def _close(ladder: Ladder, number: int | None, deadline: str, time_zone: str) -> Season | None:
    """None if the ladder has changed since its fit. Then it is held still for the next try."""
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
    check_marks_are_decided(ladder)
    call_off(ladder.matches.filter(rated=True))
    if ladder.fitted_revision < ladder.revision - 1:
        Ladder.objects.filter(pk=ladder.pk).update(closing_until=from_now(_CLOSING_SECONDS))
        return None
    season = ladder.seasons.create(
        number=ladder.season,
        rule_options=ladder.rule_options,
        table=results_rows(ladder),
        roster=roster_rows(ladder),
    )
    ladder.meetings.all().delete()
    ladder.table_totals.all().delete()
    unrated = {name: getattr(Rating(), name) for name in (*RATED_FIELDS, "trend")}
    Rating.objects.filter(entry__ladder=ladder).update(**unrated)
    Ladder.objects.filter(pk=ladder.pk).update(
        season=season.number + 1, deadline=moment, time_zone=zone, closing_until=None
    )
    ladder.extensions.all().delete()
    ladder.refresh_from_db()
    apply_deadlines(ladder, ladder.enrolments.all())
    return season
