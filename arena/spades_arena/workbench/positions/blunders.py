"""Keeping a bot's surest blunders as lines of a suite, so that a fix stays fixed."""

from collections.abc import Iterable, Iterator
from typing import Final

from spades_engine import format_position

from ..analysis.causes import Explained
from ..analysis.grading import CLEAR_ERRORS, LEAST_COSTS, grade_of
from ..analysis.records import name_of
from .suites import spelled
from .values import values_at

_ALSO_WRONG: Final = LEAST_COSTS["blunder"] / 2


def suite_lines(candidates: Iterable[Explained]) -> Iterator[str]:
    """For those that are still blunders on fresh guesses, the surest first.

    A line bars the move, and any other that is surely bad. It does not insist on the best.
    """
    for decision, view, situation, _ in sorted(candidates, key=_doubt):
        values = values_at(view)
        # A revoke is not among them, and needs no test: the referee lists the legal cards.
        made = next((each for each in values if name_of(each.move) == decision["move"]), None)
        if made is None or grade_of(made) != "blunder":
            continue
        wrong = [v.move for v in values if v.cost - CLEAR_ERRORS * v.error >= _ALSO_WRONG]
        rest = [each.move for each in values if each.move not in wrong]
        moves = f"best={spelled(rest)}" if len(rest) < len(wrong) else f"avoid={spelled(wrong)}"
        yield (
            f"{format_position(view)} {moves} theme={situation.replace(' ', '-')} # The judge "
            f"prefers {name_of(values[0].move)} to {decision['move']}, by {made.cost:.0%}."
        )


def _doubt(candidate: Explained) -> float:
    return CLEAR_ERRORS * candidate.decision["error"] - candidate.decision["cost"]
