"""The results export: a row for each bot, and one for each member who entered none."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from spades_arena.ratings.tallies import Tally

from ..models.bots import Version
from ..models.contests import Contest
from ..models.entries import Entry
from ..models.ladders import Ladder
from .meetings import house_entries, house_records
from .standings import find_season, standings

Row: TypeAlias = dict[str, Any]
"""Plain JSON, so that a closed season can keep it. `house` maps a name to wins, draws, losses."""

_COLUMNS = ("rank", "member", "bot", "version", "uploaded_at", "elo", "low", "high")
_COUNTS = ("games", "wins", "draws", "losses")
_LADDER_COLUMNS = ("best_rank", "worst_rank", "fault_rate", "provisional", "state")


@dataclass(frozen=True)
class Export:
    name: str
    """Made of slugs."""
    rows: Sequence[Row]
    extra_columns: Sequence[str]

    def lines(self) -> Iterator[list[object]]:
        """The heading, and then each row's cells."""
        columns = (*_COLUMNS, *_COUNTS, *self.extra_columns)
        house = dict.fromkeys(bot for row in self.rows for bot in row.get("house", ()))
        yield [*columns, *(f"{bot} {count}" for bot in house for count in _COUNTS[1:])]
        for row in self.rows:
            records = (row.get("house", {}).get(bot, ("", "", "")) for bot in house)
            yield [*map(row.get, columns), *(count for record in records for count in record)]


def result_row(version: Version, rank: int | None, elo: float, margin: float, record: Tally) -> Row:
    return {
        "rank": rank,
        "member": version.bot.owner.username,
        "bot": str(version.bot),
        "version": version.number,
        "uploaded_at": version.uploaded_at.isoformat(timespec="seconds"),
        "elo": round(elo, 1),
        "low": round(elo - margin, 1),
        "high": round(elo + margin, 1),
        **{name: getattr(record, name) for name in _COUNTS},
    }


def house_cells(records: Mapping[str, Tally]) -> Row:
    return {"house": {name: [r.wins, r.draws, r.losses] for name, r in records.items()}}


def with_absent_members(contest: Contest, rows: list[Row]) -> list[Row]:
    if contest.club is None:
        return rows
    absent = contest.club.members.exclude(username__in={row.get("member") for row in rows})
    names = absent.order_by("username").values_list("username", flat=True)
    return rows + [{"member": name} for name in names]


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


def ladder_export(ladder: Ladder, season: int | None) -> Export:
    is_current = season in (None, ladder.season)
    rows = results_table(ladder) if is_current else find_season(ladder, season or 0).table
    return Export(f"{ladder.slug}-season-{season or ladder.season}", rows, _LADDER_COLUMNS)
