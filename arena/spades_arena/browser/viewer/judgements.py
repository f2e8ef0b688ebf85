"""A game's analysis, as the viewer shows it."""

from typing import Any

from spades_arena.text.printable import one_line
from spades_arena.workbench.analysis.records import AnalysedGame, JudgedDecision, MoveName
from spades_engine import Phase

from .frames import Frame


class Judgements:
    def __init__(self, analysed: AnalysedGame) -> None:
        self._account = analysed["account"]
        self._decisions = {
            (each["hand"], each["trick"], each["seat"], each["phase"]): each
            for each in analysed["decisions"]
        }

    def of(self, frame: Frame) -> JudgedDecision | None:
        before = frame.before
        if frame.seat is None or frame.is_fault or before.phase is Phase.OVER:
            return None
        place = before.number, frame.place.trick, str(frame.seat), before.phase.value
        return self._decisions.get(place)

    def as_dict(self) -> dict[str, Any]:
        """For team a. `chances` begin with the one before the first hand."""
        account = self._account
        chances = [account["start"], *account["chances"]]
        return {"chances": chances, "luck": account["luck"], "skill": account["skill"]}


def judged(decision: JudgedDecision) -> dict[str, Any]:
    """For a frame. Each of `values` is a move and its cost, and the best comes first."""
    return {
        "move": _name(decision["move"]),
        "best": _name(decision["best"]),
        "cost": decision["cost"],
        "error": decision["error"],
        "grade": decision["grade"],
        "why": one_line(decision["why"]),
        "values": [[_name(each["move"]), each["cost"]] for each in decision["values"]],
    }


def _name(move: MoveName) -> str:
    return one_line(str(move)).replace("-", " ")
