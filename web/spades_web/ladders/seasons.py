"""A ladder's table as plain rows, and closing a season, which keeps those rows for good."""

from django.db import transaction
from django.http import HttpResponse

from spades_arena.ratings.tallies import Tally

from ..contests.results import Row, csv_response, house_cells, result_row, with_absent_members
from ..matches.overruling import call_off
from ..refusals import MissingError, RefusedError
from ..work.models import UNFINISHED
from .entries import mark_changed
from .house_records import house_entries, house_records
from .models import Entry, Ladder, Rating, Season
from .refitting import refit
from .standings import standings

_COLUMNS = ("best_rank", "worst_rank", "fault_rate", "provisional", "state")


def table_row(entry: Entry) -> Row:
    rating = entry.rating
    record = Tally(rating.wins, rating.draws, rating.losses)
    return result_row(entry.version, rating.rank, rating.elo, rating.margin, record) | {
        "best_rank": rating.best_rank,
        "worst_rank": rating.worst_rank,
        "fault_rate": round(rating.fault_rate, 4),
        "provisional": rating.provisional,
        "anchor": entry.version.is_anchor,
        "state": entry.state,
        "trend": rating.trend,
    }


def results_table(ladder: Ladder) -> list[Row]:
    house, records = list(house_entries(ladder)), house_records(ladder)
    rows = [
        table_row(entry)
        | house_cells({str(each.bot): records[entry.pk].get(each.pk, Tally()) for each in house})
        for entry in standings(ladder)
    ]
    return with_absent_members(ladder, rows)


def find_season(ladder: Ladder, number: int) -> Season:
    season = ladder.seasons.filter(number=number).first()
    if season is None:
        raise MissingError(f"The ladder {ladder} has no closed season {number}.")
    return season


def results_csv(ladder: Ladder, season: int | None) -> HttpResponse:
    is_current = season in (None, ladder.season)
    rows = results_table(ladder) if is_current else find_season(ladder, season or 0).table
    return csv_response(f"{ladder.slug}-season-{season or ladder.season}", rows, _COLUMNS)


@transaction.atomic
def close_season(ladder: Ladder, number: int | None = None) -> Season:
    """The next opens with the same bots and no games. With `number`, asking twice closes one."""
    mark_changed(ladder.pk)
    ladder.refresh_from_db()
    if number not in (None, ladder.season):
        raise RefusedError(f"The current season of {ladder} is {ladder.season}, not {number}.")
    if ladder.is_past_deadline and ladder.submissions.filter(status__in=UNFINISHED).exists():
        raise RefusedError(
            f"Uploads that reached {ladder} by its deadline still await validation. "
            "Close the season once the ladder is settled."
        )
    call_off(ladder.matches.filter(rated=True))
    refit(ladder)
    season = ladder.seasons.create(
        number=ladder.season, rule_options=ladder.rule_options, table=results_table(ladder)
    )
    ladder.meetings.all().delete()
    Rating.objects.filter(entry__ladder=ladder).update(wins=0, draws=0, losses=0, trend=[])
    Ladder.objects.filter(pk=ladder.pk).update(season=season.number + 1, deadline=None)
    mark_changed(ladder.pk)
    ladder.refresh_from_db()
    refit(ladder)
    return season
