"""Reading a ladder: its standings, and one entry's record against each opponent."""

from dataclasses import dataclass
from heapq import nlargest
from typing import Any

from django.db.models import CharField, Count, F, Q, QuerySet, Value
from django.db.models.functions import Concat

from spades_arena.stats.tallies import PROVISIONAL_GAMES, PROVISIONAL_MARGIN, Tally, win_chance

from ..models.entries import IS_LISTED, IS_PLAYING, LISTED, Entry
from ..models.jobs import UNFINISHED
from ..models.ladders import Ladder, Season
from ..models.ratings import RatingPoint
from ..refusals import MissingError
from .arrivals import awaits_arrivals
from .meetings import records_of
from .visibility import contest_named


def with_ratings(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    """With all that a row shows, in one query."""
    return entries.select_related("rating", "enrolment", "version__bot__owner").defer(
        "version__bot__owner__last_login",
        "version__bot__owner__date_joined",
        "version__bot__created_at",
        "created_at",
    )


def standings(ladder: Ladder, search: str = "") -> QuerySet[Entry]:
    """In the order of the last fit, and then the paused bots by rating."""
    listed = ladder.entries.filter(IS_LISTED)
    if search:
        label = Concat(
            *("bot__owner__username", Value("/"), "bot__name", Value("@"), "version__number"),
            output_field=CharField(),
        )
        listed = listed.alias(label=label).filter(label__icontains=search.replace("\0", " "))
    return with_ratings(listed).order_by(
        F("rating__position").asc(nulls_last=True), "-rating__elo", "pk"
    )


def awaits_uploads(ladder: Ladder) -> bool:
    """One that awaits validation, or is still arriving, may yet change the standings."""
    pending = ladder.submissions.filter(status__in=UNFINISHED)
    return pending.exists() or awaits_arrivals(ladder)


def is_settled(ladder: Ladder) -> bool:
    wanting = ladder.entries.filter(IS_PLAYING, rating__settled=False)
    return not (wanting.exists() or awaits_uploads(ladder) or ladder.is_in_extension)


def with_sizes(ladders: QuerySet[Ladder]) -> QuerySet[Any]:
    """Adds `size`, the number of bots in its standings."""
    listed = Q(entries__in=Entry.objects.filter(IS_LISTED).values("pk"))
    return ladders.annotate(size=Count("entries", filter=listed))


def rating_history(entries: QuerySet[Entry]) -> QuerySet[RatingPoint]:
    points = RatingPoint.objects.filter(entry__in=entries)
    return points.select_related("entry__version").order_by("pk")


def leading_entry(entries: QuerySet[Entry]) -> Entry | None:
    """Of one bot's entries on a ladder: the chosen version's, or else the newest."""
    newest_first = with_ratings(entries).order_by("-version__number")
    return newest_first.filter(version=F("enrolment__version")).first() or newest_first.first()


@dataclass(frozen=True)
class HeadToHead:
    other: Entry
    record: Tally
    win_chance: float
    """For one game, from the two ratings. It exists even if the two have never met."""


def head_to_head(entry: Entry) -> list[HeadToHead]:
    """Against every listed entry and every other that it has met, the strongest first."""
    records = records_of(entry)
    return _against(entry, IS_LISTED | Q(pk__in=records), records)


def most_met(entry: Entry, most: int) -> list[HeadToHead]:
    """Against the opponents that it has played most, the strongest first."""
    records = {other: record for other, record in records_of(entry).items() if record.games}
    return _against(entry, Q(pk__in=nlargest(most, records, lambda o: records[o].games)), records)


def _against(entry: Entry, chosen: Q, records: dict[int, Tally]) -> list[HeadToHead]:
    others = Entry.objects.filter(chosen, ladder=entry.ladder_id).exclude(pk=entry.pk)
    return [
        HeadToHead(
            other, records.get(other.pk, Tally()), chance_against(entry, other, entry.ladder)
        )
        for other in with_ratings(others).order_by("-rating__elo", "pk")
    ]


def chance_against(entry: Entry, other: Entry, ladder: Ladder) -> float:
    """With drawn partners each is half of its team, and their partners are taken to be equals."""
    return win_chance((entry.rating.elo - other.rating.elo) / (2 if ladder.is_drawn else 1))


def strength_on(ladder: Ladder) -> dict[int, float]:
    """For seeding, by bot. An upload on the eve of a deadline must not cost a bot its place, so
    while a version is provisional, the newest that is not speaks for it."""
    known, floor = {}, {}
    for entry in with_ratings(ladder.entries.order_by("version__number")):
        rating, bot = entry.rating, entry.bot_id
        if entry.state in LISTED:
            floor[bot] = rating.low
        is_known = rating.margin <= PROVISIONAL_MARGIN or rating.games >= PROVISIONAL_GAMES
        if is_known and (entry.state in LISTED or bot not in floor):
            known[bot] = rating.elo
    return {bot: known.get(bot, low) for bot, low in floor.items()}


def find_season(ladder: Ladder, number: int) -> Season:
    season = ladder.seasons.filter(number=number).first()
    if season is None:
        raise MissingError(f"The ladder {ladder} has no closed season {number}.")
    return season


def ladder_or_new(slug: str) -> Ladder:
    """For the host's command, which sees every ladder. A new one is not yet saved."""
    return contest_named(Ladder.objects.all(), slug) or Ladder(slug=slug, name=slug)
