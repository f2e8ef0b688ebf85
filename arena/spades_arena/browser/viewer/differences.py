"""Where the two tables of a deal chose differently."""

from collections.abc import Iterator, Sequence
from typing import Any

from spades_engine import Card

from .frames import Frame
from .words import bid_name


def differences(first: Sequence[Frame], second: Sequence[Frame]) -> Iterator[dict[str, Any]]:
    """Each bid that differs, and the first card: after it the tables are in different positions."""
    others = {frame.place: frame.move for frame in second}
    for frame in first:
        mine, theirs = frame.move, others.get(frame.place)
        if mine is None or theirs is None or mine is theirs:
            continue
        moves = [str(m) if isinstance(m, Card) else bid_name(m) for m in (mine, theirs)]
        yield {
            "order": frame.place.order,
            "trick": frame.place.trick,
            "seat": str(frame.seat),
            "moves": moves,
        }
        if isinstance(mine, Card):
            return
