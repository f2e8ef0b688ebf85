"""What a version's decisions cost, by cause, at a glance over its latest games.

It is worked out from the replays when somebody looks, so that a match that nobody studies costs
nothing, and is then kept for a while.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from math import ceil
from typing import Any, Final

from django.core.cache import cache
from django.db.models import QuerySet

from spades_arena.errors import ReplayError
from spades_arena.replays.records import Private
from spades_arena.workbench.analysis import totals
from spades_arena.workbench.analysis.causes import Explained
from spades_arena.workbench.analysis.records import Row, Split
from spades_arena.workbench.analysis.replays import glanced
from spades_arena.workbench.analysis.tags import NO_NOTE, Tags
from spades_arena.workbench.analysis.totals import Seated

from ..models.bots import Version
from ..models.matches import Match
from ..refusals import MissingError
from .access import Visitor, acts_for
from .bots import own_matches, team_of
from .judging import judges_turn
from .replays import opened, private_text_for

_GAMES: Final = 60
_MATCHES: Final = 5
"""The games are shared among so many, where there are, so that they are not all of one opponent."""
_KEPT_SECONDS: Final = 300
_ROWS: Final = 12
_SPLITS: Final[tuple[Split, ...]] = ("situation", "mistake", "note")


@dataclass(frozen=True)
class CostReport:
    games: int
    total: Row
    causes: dict[Split, list[dict[str, Any]]]
    """Each row with the `opponents`' own, and its costliest decision as an `example`."""
    results: list[tuple[Row, Row]]
    """The nils and sets, its own beside the opponents'."""
    balance: Row


def cost_report(matches: QuerySet[Match], version: Version, visitor: Visitor) -> CostReport | None:
    """None before it has a replay. Only those who may read its notes get the split by note."""
    reader = visitor if acts_for(visitor, version.bot.owner_id) else None
    latest = list(
        own_matches(matches, version).exclude(replay="").defer("games", "digest")[:_GAMES]
    )
    if not latest:
        return None
    # By its label too, so that nothing is kept of an owner who has been erased.
    key = f"costs:{version.pk}:{version}:{latest[0].ladder_id}:{not reader}"
    kept: tuple[int, CostReport] | None = cache.get(key)
    # A report of few games is made again after each match, and a full one only now and then.
    if kept and (kept[1].games >= _GAMES or kept[0] == latest[0].pk):
        return kept[1]
    with judges_turn():
        report = _report(latest, version, reader)
    if report:
        cache.set(key, (latest[0].pk, report), _KEPT_SECONDS)
    return report


def _report(latest: list[Match], version: Version, reader: Visitor | None) -> CostReport | None:
    games: list[Seated] = []
    examples: dict[tuple[Split, str], dict[str, Any]] = {}
    share = 2 * ceil(_GAMES / 2 / min(len(latest), _MATCHES))
    for match in latest:
        if len(games) >= _GAMES:
            break
        # The match's own page says why a replay cannot be read.
        with suppress(MissingError, ReplayError):
            for seated, own in _games(match, version, reader, share):
                games.append(seated)
                for each, split in ((each, split) for each in own for split in _SPLITS):
                    for name in each.rows(split):
                        if each.decision["cost"] > examples.get((split, name), {"cost": 0})["cost"]:
                            examples[split, name] = {"match": match.pk, **each.decision}
    if not games:
        return None
    theirs = [each.opposite() for each in games]
    causes = {
        split: [
            {**row, "opponents": totals.row_of(theirs, split, row["name"])}
            | {"example": examples.get((split, row["name"]))}
            for row in totals.causes_of(games, split, _ROWS)
            if row["chance"]
        ]
        for split in _SPLITS
    }
    if [row["name"] for row in causes["note"]] == [NO_NOTE]:
        causes["note"] = []
    *results, balance = totals.results_of(games)
    both = list(zip(results, totals.results_of(theirs), strict=False))
    return CostReport(len(games), totals.all_decisions(games), causes, both, balance)


def _games(
    match: Match, version: Version, reader: Visitor | None, most: int
) -> Iterator[tuple[Seated, list[Explained]]]:
    """Each game, less the decisions of a partner that is another bot, and the version's own."""
    team = team_of(version, match)
    text = Private.model_validate(private_text_for(match, reader), strict=False) if reader else None
    tags = {team: Tags(text[team])} if text else {}
    with opened(match) as replay:
        for game in glanced(replay, slice(most)):
            kept = [
                each
                for each in game.explained(tags)
                if each.decision["team"] != team
                or match.teams[team][each.view.seat // 2] == str(version)
            ]
            own = [each for each in kept if each.decision["team"] == team]
            yield Seated(game.summed(kept), team, match.pk), own
