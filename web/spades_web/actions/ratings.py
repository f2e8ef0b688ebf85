"""Keeping a ladder's totals and ratings up to date. The scheduler refits, never a request."""

from typing import Final

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Now

from spades_arena.stats.ratings.table_totals import added, totals_of

from ..models.entries import Enrolment, Entry
from ..models.ladders import Ladder
from ..models.matches import Match, seated
from ..models.ratings import Meeting, Rating, RatingPoint, TableTotals, meeting_rows
from ..queries.partners import counted_matches, mixed_matches
from ..queries.ratings import RATED_FIELDS, compute_ratings, stored_totals

_TREND: Final = 16


def mark_changed(ladder_id: int) -> None:
    """Ask for a refit. Call it before changing a ladder's entries or totals, in that transaction.

    It holds the ladder's row until the commit, so those changes happen one at a time and always
    take their locks in the same order.
    """
    Ladder.objects.filter(pk=ladder_id).update(revision=F("revision") + 1)


def mark_ladders_changed(enrolments: QuerySet[Enrolment]) -> None:
    for ladder_id in sorted(set(enrolments.values_list("ladder", flat=True))):
        mark_changed(ladder_id)


def add_to_totals(match: Match, times: int = 1) -> list[Entry]:
    """For a rated match of the current season. Returns the entry in each of its four places.

    Call it after `mark_changed`, in the same transaction. -1 times takes a result back.
    """
    found = Entry.objects.filter(ladder=match.contest.pk, version__in=match.versions)
    entries = {entry.version_id: entry for entry in found}
    for (older, newer), counts in meeting_rows(match, {v: e.pk for v, e in entries.items()}):
        meeting, _ = Meeting.objects.get_or_create(
            first_id=older, second_id=newer, defaults={"ladder_id": match.contest.pk}
        )
        names = (*Meeting.COUNTS, *Meeting.FAULTS)
        sums = {name: F(name) + times * count for name, count in zip(names, counts, strict=True)}
        Meeting.objects.filter(pk=meeting.pk).update(**sums)
    if match.ladder and match.ladder.is_drawn:
        _add_to_its_table(match.ladder, match, times)
    return [entries[version.pk] for version in match.versions]


def _add_to_its_table(ladder: Ladder, match: Match, times: int) -> None:
    """A deal's three pairs are one sample, so what a match adds depends on the other two."""
    table = counted_matches(ladder).filter(seated(version=match.leaders[0]), seed=match.seed)
    without = totals_of(mixed_matches(ladder, table.exclude(pk=match.pk)))
    for four, totals in totals_of(mixed_matches(ladder, table)).items():
        ids = {f"{name}_id": entry for name, entry in zip(TableTotals.FOUR, four, strict=True)}
        row, _ = TableTotals.objects.get_or_create({"ladder": ladder}, **ids)
        row.totals = added(row.totals, added(totals, without.get(four, ()), -1), times)
        row.save(update_fields=["totals"])


def refit(ladder: Ladder) -> None:
    """The fit runs outside any lock. A result that lands meanwhile leaves the ladder due again."""
    read_at = Ladder.objects.values_list(Now(), flat=True).get(pk=ladder.pk)
    ratings = compute_ratings(ladder, stored_totals(ladder))
    with transaction.atomic():
        # Of two schedulers, the one that read the older revision must not write last.
        behind = Ladder.objects.filter(pk=ladder.pk, fitted_revision__lt=ladder.revision)
        if not behind.update(fitted_revision=ladder.revision, fitted_at=read_at):
            return
        stored = Rating.objects.filter(entry__ladder=ladder)
        games = F("wins") + F("draws") + F("losses")
        before = {row[0]: row[1:] for row in stored.values_list("entry", games, "trend")}
        points = []
        for new in ratings:
            games_before, new.trend = before[new.entry_id]
            if new.margin and new.games != games_before:
                new.trend = [*new.trend, round(new.elo)][-_TREND:]
                point = RatingPoint(games=new.games, elo=new.elo, margin=new.margin)
                point.entry_id, point.season = new.entry_id, ladder.season
                points.append(point)
        fields = (*RATED_FIELDS, "trend")
        Rating.objects.bulk_create(
            ratings, update_conflicts=True, unique_fields=["entry"], update_fields=fields
        )
        RatingPoint.objects.bulk_create(points)


def refit_changed() -> None:
    for ladder in Ladder.objects.filter(fitted_revision__lt=F("revision")):
        refit(ladder)
