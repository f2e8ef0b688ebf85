"""Adding up judged games, for the team that is of interest in each.

A game is summed as soon as it is judged, so that any number of games can be added up.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Final, Literal, NamedTuple, TypeAlias

from spades_arena.stats.point_sources import Gap, Sources, gaps_by_source, ratio_of_sums
from spades_arena.teams import TEAMS, Team, other_team

from .records import (
    EVENTS,
    GRADES,
    KINDS,
    Cause,
    Interval,
    JudgedDecision,
    LuckAndSkill,
    Row,
    SourceGap,
    Split,
    TeamFigures,
)
from .tags import NO_NOTE

Heading: TypeAlias = Split | Literal["grade", "event"]

_MOST_CAUSES: Final = 200
_LEAST_OVER_PAR: Final = 0.01
_SHARE_OVER_PAR: Final = 0.25
"""To stand out, a cause is over par by this much a game, and by this share of its cost."""


@dataclass(slots=True)
class Sum:
    count: int = 0
    chance: float = 0
    points: float = 0
    par: float = 0


class Sums:
    """One game's. Each team has a `Sum` for each name under each heading."""

    def __init__(
        self, account: LuckAndSkill, decisions: Iterable[JudgedDecision], *, has_par: bool = False
    ) -> None:
        self.account, self.has_par = account, has_par
        self._sums: dict[Team, dict[Heading, dict[str, Sum]]] = {team: {} for team in TEAMS}
        for d in decisions:
            self.add(d["team"], "kind", d["kind"], d["cost"], d["points"])
            if d["grade"]:
                self.add(d["team"], "grade", d["grade"], d["cost"], d["points"])
            if d["mistake"]:
                self.add(d["team"], "mistake", d["mistake"], d["cost"], d["points"])

    def add(self, team: Team, heading: Heading, name: str, chance: float, points: float) -> Sum:
        each = self.named(team, heading, name)
        each.count += 1
        each.chance += chance
        each.points += points
        return each

    def named(self, team: Team, heading: Heading, name: str) -> Sum:
        sums = self._sums[team].setdefault(heading, {})
        return sums.get(name) or sums.setdefault(name, Sum())

    def under(self, team: Team, heading: Heading) -> dict[str, Sum]:
        return self._sums[team].get(heading, {})


class Seated(NamedTuple):
    """A game, seen from one team. `replay` is anything that tells one replay from another."""

    sums: Sums
    team: Team
    replay: Hashable = None

    def opposite(self) -> "Seated":
        return self._replace(team=other_team(self.team))

    def signed(self, for_team_a: float) -> float:
        return for_team_a if self.team == "a" else -for_team_a

    def under(self, heading: Heading) -> dict[str, Sum]:
        return self.sums.under(self.team, heading)

    def total(self, heading: Heading) -> float:
        return sum(each.chance for each in self.under(heading).values())

    @property
    def pair(self) -> Hashable:
        """The two games of a pair share their cards, so a pair is one sample."""
        return self.replay, (self.sums.account["game"] + 1) // 2


def figures_of(games: Sequence[Seated]) -> TeamFigures:
    kinds, grades = _added(games, "kind"), _added(games, "grade")
    count = max(len(games), 1)
    hands = sum(len(each.sums.account["chances"]) for each in games)
    return TeamFigures(
        games=len(games),
        decisions=sum(each.count for each in kinds.values()),
        cost_a_game=round(sum(each.chance for each in kinds.values()) / count, 7),
        by_kind={kind: round(kinds[kind].chance / count, 7) for kind in KINDS},
        points_a_hand=round(sum(each.points for each in kinds.values()) / max(hands, 1), 2),
        grades={grade: grades[grade].count for grade in GRADES},
    )


def causes_of(games: Sequence[Seated], split: Split, most: int = _MOST_CAUSES) -> list[Cause]:
    """First those that are well over par, by how far. Then the rest, the costliest first."""
    sums = {name: each for name, each in _added(games, split).items() if each.count}
    has_par = split in ("situation", "note") and all(each.sums.has_par for each in games)
    causes, large = [], {}
    for name in sorted(sums, key=lambda name: (-sums[name].chance, name))[:_MOST_CAUSES]:
        cause = Cause(**row_of(games, split, name), over_par=None, stands_out=False)
        if has_par:
            parts = (each.under(split).get(name) or Sum() for each in games)
            cause["over_par"] = over = _interval(games, (each.chance - each.par for each in parts))
            if over["chance"] >= max(_LEAST_OVER_PAR, _SHARE_OVER_PAR * cause["chance"]):
                large[name], cause["stands_out"] = over["chance"], (over["low"] or 0) > 0
        causes.append(cause)
    # Luck alone puts some row over par. Once one clearly is, a larger one is not ranked under it.
    ahead = large if any(cause["stands_out"] for cause in causes) else {}
    causes.sort(key=lambda cause: (-ahead.get(cause["name"], 0), cause["name"] == NO_NOTE))
    return causes[:most]


def results_of(games: Sequence[Seated]) -> list[Row]:
    """What nils and sets really did to the team's chance of winning, and then the balance."""
    rows = [row_of(games, "event", event) for event in EVENTS]
    balances = (each.total("event") - each.opposite().total("event") for each in games)
    return [*rows, _row("balance", sum(row["count"] for row in rows), games, balances)]


def row_of(games: Sequence[Seated], heading: Heading, name: str) -> Row:
    sums = [each.under(heading).get(name) or Sum() for each in games]
    row = _row(name, sum(each.count for each in sums), games, (each.chance for each in sums))
    return row if heading == "event" else _as_cost(row)


def all_decisions(games: Sequence[Seated]) -> Row:
    count = sum(each.count for each in _added(games, "kind").values())
    return _as_cost(_row("all decisions", count, games, (each.total("kind") for each in games)))


def points_a_hand(games: Sequence[Seated]) -> Gap:
    """What all its decisions cost in points."""
    points: dict[Hashable, float] = defaultdict(float)
    hands: dict[Hashable, int] = defaultdict(int)
    for game in games:
        points[game.pair] += sum(each.points for each in game.under("kind").values())
        hands[game.pair] += len(game.sums.account["chances"])
    return ratio_of_sums([*points.values()], [*hands.values()])


def average_of(games: Sequence[Seated], part: Literal["skill", "luck"]) -> Row:
    return _row(part, len(games), games, (each.signed(each.sums.account[part]) for each in games))


def gap_of(games: Sequence[Seated]) -> dict[str, SourceGap]:
    pairs: dict[Hashable, list[Sources]] = defaultdict(list)
    for each in games:
        sources = Sources(*(each.sums.account["sources"].get(name, 0) for name in Sources._fields))
        pairs[each.pair].append(sources if each.team == "a" else sources.reversed())
    return {
        source: SourceGap(points=gap.points, low=gap.low, high=gap.high)
        for source, gap in gaps_by_source(pairs.values()).items()
    }


def _added(games: Sequence[Seated], heading: Heading) -> defaultdict[str, Sum]:
    sums: defaultdict[str, Sum] = defaultdict(Sum)
    for game in games:
        for name, each in game.under(heading).items():
            sums[name].count += each.count
            sums[name].chance += each.chance
            sums[name].points += each.points
    return sums


def _row(name: str, count: int, games: Sequence[Seated], chances: Iterable[float]) -> Row:
    return Row(name=name, count=count, **_interval(games, chances))


def _interval(games: Sequence[Seated], chances: Iterable[float]) -> Interval:
    pairs: dict[Hashable, list[float]] = defaultdict(list)
    for game, chance in zip(games, chances, strict=True):
        pairs[game.pair].append(chance)
    mean, low, high = ratio_of_sums([*map(sum, pairs.values())], [*map(len, pairs.values())])
    return Interval(chance=mean, low=low, high=high)


def _as_cost(row: Row) -> Row:
    return row | {"low": None if row["low"] is None else max(row["low"], 0.0)}
