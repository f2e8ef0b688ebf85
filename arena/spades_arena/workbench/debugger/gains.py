"""Whether the moves that changed are better, by the analysis that a replay holds."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Final

from spades_arena.stats.point_sources import Gap, ratio_of_sums
from spades_engine.hand import Choice

from ..analysis.records import JudgedDecision, name_of, read_analysed_game
from .answers import Reasked
from .debugger import DebugReport

_SAME: Final = 0.0005
"""A smaller gain is printed as 0.0%."""


@dataclass(frozen=True)
class Gains:
    """`each` has the chance of winning that a change gains, by the `id` of its `Reasked`."""

    each: dict[int, float]
    a_game: Gap

    @property
    def better(self) -> int:
        return sum(gain >= _SAME for gain in self.each.values())

    @property
    def worse(self) -> int:
        return sum(gain <= -_SAME for gain in self.each.values())

    @property
    def total(self) -> float:
        return sum(self.each.values())


def gains_in(reports: Sequence[DebugReport]) -> Gains | None:
    """None unless a move changed in an analysed game. Other games are left out of the average."""
    each: dict[int, float] = {}
    pairs: dict[Hashable, list[float]] = defaultdict(list)
    for report in reports if any(report.changes for report in reports) else ():
        for pair, gains in _by_game(report):
            each |= gains
            pairs[id(report), pair].append(sum(gains.values()))
    if not each:
        return None
    return Gains(each, ratio_of_sums([*map(sum, pairs.values())], [*map(len, pairs.values())]))


def _by_game(report: DebugReport) -> Iterator[tuple[int, dict[int, float]]]:
    changes: dict[int, list[Reasked]] = defaultdict(list)
    for change in report.changes:
        changes[change.question.game].append(change)
    selection = report.selection
    for record in selection.chosen_games or selection.replay.games():
        if record.analysis is None:
            continue
        stored = read_analysed_game(record.analysis, record.number)["decisions"]
        judged = {(d["hand"], d["trick"], d["seat"], d["phase"]): d for d in stored}
        gains = {}
        for change in changes[record.number]:
            hand, move = change.question.position, change.new.move
            old = judged.get((hand.number, hand.trick_number, str(hand.turn), hand.phase.value))
            if old and move is not None:
                gains[id(change)] = old["cost"] - _cost(old, change, move)
        yield record.pair, gains


def _cost(old: JudgedDecision, change: Reasked, move: Choice) -> float:
    for value in old["values"]:
        if value["move"] == name_of(move):
            return value["cost"]
    # An analysis lists only the best few bids, and no revoke that was not made.
    from ..analysis.grading import grade_move

    return grade_move(change.question.position.view(), move)["cost"]
