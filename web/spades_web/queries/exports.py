"""The results export: a row for each bot and each of its people, and for each student with none."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeAlias

from spades_arena.stats.tallies import Tally

from ..models.bots import Version
from ..models.clubs import Group
from ..models.contests import Contest
from ..models.entries import Entry, EntryState
from ..models.ladders import Ladder
from ..models.tournaments import Tournament
from ..refusals import ForbiddenError
from .access import Visitor, is_staff
from .clubs import roster_of
from .groups import groups_by_member, stand_ins
from .marks import Marks
from .meetings import house_entries, house_records
from .members import absent_members
from .similarity import Similarity
from .standings import find_season, standings

Row: TypeAlias = dict[str, Any]
"""Plain JSON, so that a closed season can keep it. `house` maps a name to wins, draws, losses."""

_COLUMNS = ("rank", "member", "bot", "version", "uploaded_at", "elo", "low", "high")
_COUNTS = ("games", "wins", "draws", "losses")
STUDENT_COLUMNS = ("name", "student_id")
_NEAREST_COLUMNS = ("nearest_match", "agreement")
_PERSONAL_COLUMNS = ("group", "mark", "out_of", "goals_met", "check")
_LADDER_COLUMNS = ("best_rank", "worst_rank", "fault_rate", "provisional", "state")


@dataclass(frozen=True)
class Export:
    name: str
    """Made of slugs."""
    contest: Ladder | Tournament
    rows: Sequence[Row]
    extra_columns: Sequence[str]
    closed_at: datetime | None = None
    roster: Sequence[Row] | None = None
    """As it was then."""

    def lines(self, visitor: Visitor) -> Iterator[list[object]]:
        """The heading, and then each row's cells. New columns go last, for scripts' sake."""
        columns = (*_COLUMNS, *_COUNTS, *self.extra_columns)
        last = ("status", *(STUDENT_COLUMNS if self.contest.club else ()))
        for_staff = _NEAREST_COLUMNS if is_staff(visitor) else ()
        nearest, blank = self._nearest_matches() if for_staff else {}, [None] * len(for_staff)
        house = dict.fromkeys(bot for row in self.rows for bot in row.get("house", ()))
        against = (f"{bot} {count}" for bot in house for count in _COUNTS[1:])
        rows = self.with_roster() if is_staff(visitor) else self.rows
        personal = [name for name in _PERSONAL_COLUMNS if any(name in row for row in rows)]
        yield [*columns, *against, *last, *for_staff, *personal]
        for row in rows:
            records = (row.get("house", {}).get(bot, (None,) * 3) for bot in house)
            shown = row if is_rated(row) else row | dict.fromkeys(("elo", "low", "high"))
            counts = (count for record in records for count in record)
            yield [
                *map(shown.get, columns),
                *counts,
                *map(row.get, last),
                *nearest.get(_label(row), blank),
                *map(row.get, personal),
            ]

    def _nearest_matches(self) -> dict[str, tuple[str, float]]:
        return Similarity(self.contest, map(_label, self.rows), self.closed_at).nearest_matches()

    def with_roster(self) -> list[Row]:
        """Real names, and who is in a group, are never stored in a table, which members can see."""
        people = roster_rows(self.contest) if self.roster is None else self.roster
        by_owner = defaultdict(list)
        for person in people:
            by_owner[owner_of(person)].append(person)
        rows = [row | each for row in self.rows for each in by_owner.get(row["member"], [{}])]
        present = {row["member"] for row in self.rows}
        return rows + [
            each | {"status": "not submitted" if each["member"] else "not joined"}
            for each in people
            if owner_of(each) not in present
        ]


def owner_of(person: Row) -> str | None:
    """The name that a line of `roster_rows` plays under."""
    return person.get("owner", person["member"])


def roster_rows(contest: Ladder | Tournament) -> list[Row]:
    """Each person, with their group and their mark. It is for staff, and a season keeps it."""
    groups, club, rows = groups_by_member(contest), contest.club, []
    titled = {each.title.casefold(): each for each in stand_ins(contest) if each.title}
    for each in roster_of(club) if club else ():
        group = groups.get(each.user) if each.user else titled.get(each.group.casefold())
        cells = {"name": each.name, "student_id": each.student_id, "email": each.email}
        rows.append({"member": each.user and each.user.username} | cells | _group_cells(group))
    listed = {row["member"] for row in rows}
    for person in club.members.order_by("username") if club else groups:
        if person.username not in listed:
            rows.append({"member": person.username} | _group_cells(groups.get(person)))
    if not (isinstance(contest, Ladder) and (marks := Marks(contest)).goals):
        return rows
    rows += [{"member": name} for name in sorted(marks.counted.keys() - set(map(owner_of, rows)))]
    marked = {owner: marks.of(owner or "").cells() for owner in set(map(owner_of, rows))}
    return [row | marked[owner_of(row)] for row in rows]


def people_in(ladder: Ladder, season: int | None) -> list[Row]:
    """`roster_rows` now, or as a closed season kept them."""
    if season in (None, ladder.season):
        return roster_rows(ladder)
    return find_season(ladder, season or 0).roster or []


def _group_cells(group: Group | None) -> Row:
    if group is None:
        return {}
    return {"owner": str(group)} | ({} if group.is_alias else {"group": group.title or str(group)})


def _label(row: Row) -> str:
    return f"{row.get('bot')}@{row.get('version')}"


def is_rated(row: Mapping[str, Any]) -> bool:
    """With no games, a rating would only repeat what was assumed before any."""
    records = row.get("house", {}).values()
    return bool(row.get("games") or row.get("anchor") or any(map(any, records)))


def check_may_export(contest: Contest, visitor: Visitor) -> None:
    if isinstance(contest, Tournament) and contest.hidden and not is_staff(visitor):
        raise ForbiddenError(
            f"The results of {contest} are hidden until its organiser reveals them."
        )
    if contest.club is not None and not is_staff(visitor):
        raise ForbiddenError(f"The export of {contest} names every member, so it is for staff.")


def upload_cells(version: Version) -> Row:
    return {
        "member": version.bot.owner.username,
        "bot": str(version.bot),
        "version": version.number,
        "uploaded_at": version.uploaded_at.isoformat(timespec="seconds"),
    }


def result_row(version: Version, rank: int | None, elo: float, margin: float, record: Tally) -> Row:
    return {
        "rank": rank,
        **upload_cells(version),
        "elo": round(elo, 1),
        "low": round(elo - margin, 1),
        "high": round(elo + margin, 1),
        **{name: getattr(record, name) for name in _COUNTS},
    }


def house_cells(records: Mapping[str, Tally]) -> Row:
    return {"house": {name: [r.wins, r.draws, r.losses] for name, r in records.items()}}


def absent_rows(statuses: Mapping[str, str]) -> list[Row]:
    return [{"member": name, "status": status} for name, status in sorted(statuses.items())]


def standings_row(entry: Entry) -> Row:
    rating = entry.rating
    record = Tally(rating.wins, rating.draws, rating.losses)
    return result_row(entry.version, rating.rank, rating.elo, rating.margin, record) | {
        "best_rank": rating.best_rank,
        "worst_rank": rating.worst_rank,
        "fault_rate": round(rating.fault_rate, 4),
        "provisional": rating.provisional,
        "anchor": entry.version.is_anchor,
        "state": entry.state,
        "plays_like": entry.version.plays_like,
        "trend": rating.trend,
    }


def _status(entry: Entry) -> str:
    owner = entry.version.bot.owner
    if entry.state == EntryState.PAUSED:
        return "paused" if owner.is_active or owner.is_house else "suspended"
    return "provisional" if entry.rating.provisional else "rated"


def results_rows(ladder: Ladder) -> list[Row]:
    house, records = list(house_entries(ladder)), house_records(ladder)
    rows = [
        standings_row(entry)
        | {"status": _status(entry)}
        | house_cells({str(each.bot): records[entry.pk].get(each.pk, Tally()) for each in house})
        for entry in standings(ladder)
    ]
    return rows + absent_rows(absent_members(ladder, {row["member"] for row in rows}))


def ladder_export(ladder: Ladder, season: int | None) -> Export:
    name = f"{ladder.slug}-season-{season or ladder.season}"
    if season is None or season == ladder.season:
        return Export(name, ladder, results_rows(ladder), _LADDER_COLUMNS)
    closed = find_season(ladder, season)
    return Export(name, ladder, closed.table, _LADDER_COLUMNS, closed.closed_at, closed.roster)
