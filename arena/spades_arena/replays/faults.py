"""Why a game was forfeited."""

from dataclasses import dataclass
from enum import StrEnum

from spades_engine import Phase, Seat


class FaultKind(StrEnum):
    ILLEGAL_MOVE = "illegal-move"
    ERROR = "error"
    CRASH = "crash"
    TIMEOUT = "timeout"
    PROTOCOL = "protocol"


@dataclass(frozen=True, slots=True)
class Fault:
    """The public part. The position is where the game stood; trick 0 is the bidding."""

    kind: FaultKind
    seat: Seat
    hand: int
    trick: int
    phase: Phase

    def encode(self) -> dict[str, str | int]:
        return {
            "kind": self.kind.value,
            "seat": str(self.seat),
            "hand": self.hand,
            "trick": self.trick,
            "phase": self.phase.value,
        }
