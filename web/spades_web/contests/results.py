"""The results export: a row for each bot, and one for each member who entered none."""

import csv
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from django.http import HttpResponse

from spades_arena.ratings.tallies import Tally

from ..bots.models import Version
from .models import Contest

Row: TypeAlias = dict[str, Any]
"""Plain JSON, so that a closed season can keep it. `house` maps a name to wins, draws, losses."""

_COLUMNS = ("rank", "member", "bot", "version", "uploaded_at", "elo", "low", "high")
_COUNTS = ("games", "wins", "draws", "losses")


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


def csv_response(name: str, rows: Sequence[Row], extra: Iterable[str] = ()) -> HttpResponse:
    """`name` is made of slugs."""
    columns = (*_COLUMNS, *_COUNTS, *extra)
    house = dict.fromkeys(bot for row in rows for bot in row.get("house", ()))
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="{name}.csv"'
    writer = csv.writer(response)
    writer.writerow([*columns, *(f"{bot} {count}" for bot in house for count in _COUNTS[1:])])
    for row in rows:
        records = (row.get("house", {}).get(bot, ("", "", "")) for bot in house)
        cells = [_as_text(row.get(column)) for column in columns]
        writer.writerow([*cells, *(count for record in records for count in record)])
    return response


def _as_text(cell: object) -> object:
    """No name can start like a formula. This holds even if that rule is ever loosened."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@\t\r")) else cell
