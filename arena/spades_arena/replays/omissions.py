"""Telling a reader that the note or the error of a decision was dropped."""

from typing import Final, Literal

from spades_engine import Hand, Seat

from .private import LIMITS
from .records import TeamText
from .seeds import step_of

_NOUNS: Final = {"notes": "note", "errors": "error"}


def omission(
    text: TeamText, section: Literal["notes", "errors"], game: int, position: Hand, seat: Seat
) -> str:
    """For a decision that has no such entry: a sentence, or nothing if none was dropped there."""
    gaps = next((each for each in text.gaps if each.seat is seat), None)
    # A server leaves out the gaps of a partner whose text the reader may not see.
    counts = gaps.dropped if gaps else {} if text.gaps else text.dropped
    if not counts.get(section):
        return ""
    noun, cause = _NOUNS[section], f"the team's {section} passed {LIMITS[section] / 1e6:g} MB"
    if gaps is None or game > gaps.through:
        return f"Any {noun} here may have been dropped: {cause}."
    hands = (gaps.notes if section == "notes" else gaps.errors).get(game, ())
    steps = hands[position.number - 1] if position.number <= len(hands) else 0
    if steps >> step_of(position.phase, position.trick_number) & 1:
        return f"This {noun} was dropped: {cause}."
    return ""
