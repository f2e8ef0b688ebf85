"""The judge's value of every move in one position."""

from typing import Final
from zlib import crc32

from spades_arena.judge import Appraisal, MoveValue
from spades_engine import SeatView, format_position

_GUESSES: Final = 300
_LIKELY_BIDS: Final = 5
_GUESSES_FOR_THE_REST: Final = 30
_FAR: Final = 1000


def values_at(view: SeatView) -> list[MoveValue]:
    """Best first. Every legal move is played out."""
    # Not the bots' own seed, with which the champion would only agree with itself.
    appraisal = Appraisal(view, crc32(f"{format_position(view)} judged".encode()))
    moves = appraisal.contenders(_FAR)
    likely = moves[:_LIKELY_BIDS] if view.legal_bids else moves
    appraisal.try_out(likely, _GUESSES)
    if rest := moves[len(likely) :]:
        appraisal.try_out(rest, _GUESSES_FOR_THE_REST)
    return appraisal.values
