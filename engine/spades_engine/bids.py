"""A bid: nil, blind nil, or 1 to 13 tricks."""

from __future__ import annotations

from typing import Final

from .errors import UnreadableError


class Bid(int):
    """The number of tricks bid. Both kinds of nil equal 0; `is_blind` tells them apart.

    `Bid(3)`, `Bid(0)`, `Bid("nil")` and `Bid("blind-nil")` each give the one object for that bid.
    """

    __slots__ = ()

    def __new__(cls, value: int | str) -> Bid:
        if isinstance(value, Bid):
            return value
        bid = _BY_NAME.get(value.strip().lower() if isinstance(value, str) else value)
        if bid is None or isinstance(value, bool):
            raise UnreadableError(f"{value!r} is not a bid. A bid is 1 to 13, or 0 for nil.")
        return bid

    @property
    def is_nil(self) -> bool:
        """True for a blind nil too."""
        return self == 0

    @property
    def is_blind(self) -> bool:
        return self is BLIND_NIL

    def __reduce__(self) -> tuple[type[Bid], tuple[str]]:
        return Bid, (str(self),)

    def __str__(self) -> str:
        return "blind-nil" if self.is_blind else "nil" if self.is_nil else int.__repr__(self)

    def __repr__(self) -> str:
        return f"Bid({str(self)!r})" if self.is_nil else f"Bid({self})"


BIDS: Final = tuple(int.__new__(Bid, tricks) for tricks in range(14))
NIL: Final = BIDS[0]
BLIND_NIL: Final = int.__new__(Bid, 0)

_BY_NAME: Final[dict[int | str, Bid]] = {
    **{name: bid for bid in BIDS for name in (int(bid), str(int(bid)))},
    "nil": NIL,
    "blind-nil": BLIND_NIL,
}
