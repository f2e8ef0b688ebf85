"""The tags in a bot's notes, by which its author finds the rule that costs most."""

import re
from typing import Final

from spades_arena.replays.records import TeamText
from spades_arena.text.printable import one_line

from .records import JudgedDecision

NO_NOTE: Final = "(no note)"
_TAG: Final = re.compile(r"(?<![\w#])#([^\W\d][\w-]*)")
_VARIABLE: Final = re.compile(r"\b(?:10|[2-9TJQKA])[CDHS]\b|(?<![\w.-])-?\d+(?:\.\d+)?\b")
_LONGEST: Final = 48


def tags_in(note: str) -> list[str]:
    """Each `#word`. A note with none is its own tag: its first line, less its cards and numbers."""
    if tags := _TAG.findall(note):
        return list(dict.fromkeys(f"#{tag.lower()}"[:_LONGEST] for tag in tags))
    line = note.strip().partition("\n")[0]
    shape = re.sub(r"_(?:[ ,]+_)+", "_", _VARIABLE.sub("_", line))
    return [one_line(shape[:_LONGEST].rstrip()) or NO_NOTE]


class Tags:
    """Of one team's decisions in one replay."""

    def __init__(self, text: TeamText) -> None:
        self._notes = {
            (note.game, note.hand, note.trick, str(note.seat), note.phase.value): note.text
            for note in text.notes
        }

    def of(self, decision: JudgedDecision) -> list[str]:
        d = decision
        return tags_in(
            self._notes.get((d["game"], d["hand"], d["trick"], d["seat"], d["phase"]), "")
        )
