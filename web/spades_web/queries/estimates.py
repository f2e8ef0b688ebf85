"""How long a tournament will take, and how much disk, before it starts."""

from dataclasses import dataclass
from math import ceil
from statistics import fmean
from typing import Final

from spades_arena.bots.house.catalogue import HOUSE_BOTS, OWNER
from spades_arena.playing.validation.pace import hands_a_game
from spades_arena.stats.pairings.ladder import REFEREE_SECONDS, START_SECONDS

from ..models.entries import Entry
from ..models.jobs import live_workers
from ..models.tournaments import Admission, Entrant, Tournament

_BYTES_A_HAND: Final = 260
_BYTES_A_MATCH: Final = 12_000
_UNKNOWN_SECONDS_A_HAND: Final = 0.1
_FIELDS_TO_EXPECT: Final = (8, 32, 128)


@dataclass(frozen=True)
class Estimate:
    """Without the extra pairs of level fixtures, and without bots' notes and logs."""

    entrants: int
    rounds: int
    matches: int
    games: int
    workers: int
    seconds: int
    bytes: int


def estimates(tournament: Tournament, field: list[Entrant]) -> list[Estimate]:
    """For the field as it stands, and if anyone may still enter, for some larger ones."""
    bots = [entrant.bot_id for entrant in field]
    sizes = [len(bots)] if len(bots) >= 2 else []
    if tournament.admission == Admission.OPEN:
        sizes += [size for size in _FIELDS_TO_EXPECT if size > len(bots)]

    measured = Entry.objects.exclude(seconds_per_game=None).select_related("ladder", "bot__owner")
    speed = {
        entry.bot: ((entry.seconds_per_game or 0) + REFEREE_SECONDS)
        / hands_a_game(entry.ladder.rules)
        for entry in measured.order_by("version__number")
    }
    by_id = {bot.pk: seconds for bot, seconds in speed.items()}
    house = {bot.name: seconds for bot, seconds in speed.items() if bot.owner.username == OWNER}
    entrants = fmean([by_id.get(bot, _UNKNOWN_SECONDS_A_HAND) for bot in bots or [0]])
    opponents = fmean(house.get(name, _UNKNOWN_SECONDS_A_HAND) for name in HOUSE_BOTS)
    return [_estimate(tournament, size, entrants, opponents) for size in sizes or [2]]


def _estimate(tournament: Tournament, size: int, own: float, house: float) -> Estimate:
    """`own` and `house` are a worker's seconds for one team's part in a hand."""
    schedule, workers = tournament.schedule(size), max(1, live_workers().count())
    hands = hands_a_game(tournament.rules)
    house_matches = size * len(HOUSE_BOTS) if tournament.house_pairs else 0
    games = 2 * (schedule.most_fixtures * tournament.pairs + house_matches * tournament.house_pairs)
    a_fixture = START_SECONDS + 2 * tournament.pairs * hands * 2 * own
    a_house_match = START_SECONDS + 2 * tournament.house_pairs * hands * (own + house)
    # A round waits for the one before it, however many workers are free.
    turns = max(schedule.most_rounds, ceil(schedule.most_fixtures / workers))
    matches = schedule.most_fixtures + house_matches
    return Estimate(
        size,
        schedule.most_rounds,
        matches,
        games,
        workers,
        round(turns * a_fixture + house_matches * a_house_match / workers),
        round(games * hands * _BYTES_A_HAND + matches * _BYTES_A_MATCH),
    )
