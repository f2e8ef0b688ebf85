"""People and remote bots, rated on a ladder's scale. Their games move no bot's rating."""

from collections import defaultdict
from dataclasses import dataclass

from spades_arena.stats.ratings.guests import rate_guest

from ..models.accounts import User
from ..models.ladders import Ladder
from ..models.live_tables import TableSeat, shown_name


@dataclass(frozen=True)
class GuestRating:
    guest: str
    remote_bot: str
    """Blank for the person."""
    elo: float
    margin: float
    wins: int
    draws: int
    losses: int

    @property
    def low(self) -> float:
        return self.elo - self.margin

    @property
    def high(self) -> float:
        return self.elo + self.margin


def guest_standings(ladder: Ladder, only: User | None = None) -> list[GuestRating]:
    """This season's. By the foot of the interval, so that a lucky start does not top them."""
    seats = TableSeat.objects.filter(
        table__ladder=ladder, table__season=ladder.season, guest__is_active=True
    ).exclude(table__points=None)
    columns = "guest", "remote_bot", "table__par", "table__points"
    games = defaultdict(list)
    for guest, bot, *game in (seats.filter(guest=only) if only else seats).values_list(*columns):
        games[guest, bot].append(tuple(game))
    people = User.objects.in_bulk({guest for guest, _ in games})
    rows = []
    for (guest, bot), own in games.items():
        wins, draws, losses = ([points for _, points in own].count(each) for each in (1, 0.5, 0))
        rows.append(
            GuestRating(
                shown_name(ladder, people[guest]), bot, *rate_guest(own), wins, draws, losses
            )
        )
    return sorted(rows, key=lambda row: -row.low)
