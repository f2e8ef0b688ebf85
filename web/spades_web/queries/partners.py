"""A ladder whose partners are drawn: its matches bot by bot, and each bot's partners."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Final

from django.db.models import QuerySet

from spades_arena.stats.ratings.partnerships import MixedMatch
from spades_arena.stats.tallies import Tally, win_chance

from ..models.entries import Entry
from ..models.jobs import JobStatus
from ..models.ladders import Ladder
from ..models.matches import Match, MatchSeat, seated

_LATEST_MATCHES: Final = 1000


def counted_matches(ladder: Ladder) -> QuerySet[Match]:
    return ladder.matches.filter(rated=True, season=ladder.season, status=JobStatus.FINISHED)


def mixed_matches(ladder: Ladder, chosen: QuerySet[Match]) -> list[MixedMatch]:
    """With the entries' ids for bots."""
    found = list(chosen.values_list("pk", "seed", "games"))
    seats = MatchSeat.objects.filter(match__in=chosen.values("pk"))
    versions = defaultdict(list)
    for match, version in seats.order_by("team", "position").values_list("match", "version"):
        versions[match].append(version)
    seated_entries = ladder.entries.filter(version__in=set(chain(*versions.values())))
    entry_of = dict(seated_entries.values_list("version", "pk"))
    return [
        MixedMatch(seed, tuple(entry_of[version] for version in versions[match]), games)
        for match, seed, games in found
        # One that was cancelled between the two queries has no seats here.
        if versions[match]
    ]


def rest_of_the_table(match: Match) -> QuerySet[Match]:
    """The other partnerships' matches, on the same deals."""
    if not match.is_drawn:
        return Match.objects.none()
    others = Match.objects.filter(seated(version=match.leaders[0]), seed=match.seed)
    return others.exclude(pk=match.pk).exclude(status=JobStatus.CANCELLED).order_by("pk")


@dataclass(frozen=True)
class Partnership:
    other: Entry
    record: Tally
    expected: float
    """The share of those games that the four ratings would give them."""


def partnerships_of(entry: Entry) -> list[Partnership]:
    """The best first: by the points won beyond those expected, which a few games cannot inflate."""
    latest = counted_matches(entry.ladder).filter(seated(version=entry.version_id)).order_by("-pk")
    matches = mixed_matches(entry.ladder, latest[:_LATEST_MATCHES])
    entries = entry.ladder.entries.select_related("rating", "version__bot__owner").in_bulk(
        {bot for match in matches for bot in match.bots}
    )
    records: dict[int, Tally] = defaultdict(Tally)
    expected: dict[int, float] = defaultdict(float)
    for match in matches:
        is_counted = not any(entries[bot].version.bot.disqualified for bot in match.bots)
        if is_counted and (place := match.bots.index(entry.pk)) in match.places:
            partner, record = match.bots[place ^ 1], match.record(place)
            records[partner] += record
            expected[partner] += record.games * _chance(match, place, entries)
    found = [
        Partnership(entries[partner], record, expected[partner] / record.games)
        for partner, record in records.items()
        if record.games
    ]
    return sorted(found, key=lambda each: each.record.games * (each.expected - each.record.score))


def _chance(match: MixedMatch, place: int, entries: Mapping[int, Entry]) -> float:
    a1, a2, b1, b2 = (entries[bot].rating.elo for bot in match.bots)
    return win_chance((a1 + a2 - b1 - b2) / (2 if place < 2 else -2))
