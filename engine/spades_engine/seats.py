"""The four seats and the two sides. Both index the tuples that hold one value for each."""

from __future__ import annotations

from enum import IntEnum
from functools import cached_property
from typing import Final

from .errors import UnreadableError


class Side(IntEnum):
    NS = 0
    EW = 1

    @cached_property
    def opponents(self) -> Side:
        return SIDES[1 - self]

    @cached_property
    def seats(self) -> tuple[Seat, Seat]:
        return SEATS[self], SEATS[self + 2]

    def __str__(self) -> str:
        return self.name


class Seat(IntEnum):
    """Clockwise from North. `str(seat)` is its initial."""

    NORTH = 0
    EAST = 1
    SOUTH = 2
    WEST = 3

    @classmethod
    def parse(cls, text: str) -> Seat:
        for seat in SEATS:
            if text.upper() in (seat.name, str(seat)):
                return seat
        raise UnreadableError(f"{text!r} is not a seat. The seats are N, E, S and W.")

    @cached_property
    def left(self) -> Seat:
        """The seat that moves after this one."""
        return LEFT_OF[self]

    @cached_property
    def partner(self) -> Seat:
        return SEATS[self - 2]

    @cached_property
    def right(self) -> Seat:
        return SEATS[self - 1]

    @cached_property
    def side(self) -> Side:
        return SIDES[self & 1]

    def __str__(self) -> str:
        return "NESW"[self]


SIDES: Final = tuple(Side)
SEATS: Final = tuple(Seat)
LEFT_OF: Final = SEATS[1:] + SEATS[:1]
