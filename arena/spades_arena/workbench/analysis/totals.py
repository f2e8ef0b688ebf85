"""Adding up judged games, for the team that is of interest in each."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from spades_arena.stats.point_sources import Sources, gaps_by_source
from spades_arena.teams import Team, other_team

from .records import GRADES, KINDS, AnalysedGame, SourceGap, TeamFigures


class Seated(NamedTuple):
    """A game, seen from one team. `replay` is anything that tells one replay from another."""

    game: AnalysedGame
    team: Team
    replay: Hashable = None

    def opposite(self) -> "Seated":
        return self._replace(team=other_team(self.team))

    def signed(self, for_team_a: float) -> float:
        return for_team_a if self.team == "a" else -for_team_a


def figures_of(games: Sequence[Seated]) -> TeamFigures:
    decisions = [d for each in games for d in each.game["decisions"] if d["team"] == each.team]
    count = max(len(games), 1)
    hands = sum(len(each.game["account"]["chances"]) for each in games)
    by_kind = {kind: sum(d["cost"] for d in decisions if d["kind"] == kind) for kind in KINDS}
    return TeamFigures(
        games=len(games),
        decisions=len(decisions),
        cost_a_game=round(sum(by_kind.values()) / count, 7),
        by_kind={kind: round(cost / count, 7) for kind, cost in by_kind.items()},
        points_a_hand=round(sum(d["points"] for d in decisions) / max(hands, 1), 2),
        grades={grade: sum(d["grade"] == grade for d in decisions) for grade in GRADES},
    )


def gap_of(games: Sequence[Seated]) -> dict[str, SourceGap]:
    pairs: dict[Hashable, list[Sources]] = defaultdict(list)
    for game, team, replay in games:
        account = game["account"]
        sources = Sources(*(account["sources"].get(name, 0) for name in Sources._fields))
        pairs[replay, (account["game"] + 1) // 2].append(
            sources if team == "a" else sources.reversed()
        )
    return {
        source: SourceGap(points=gap.points, low=gap.low, high=gap.high)
        for source, gap in gaps_by_source(pairs.values()).items()
    }
