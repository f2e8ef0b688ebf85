"""What the coach has to say."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from spades_arena.teams import Team
from spades_engine import Seat


class Mistake(StrEnum):
    COUNTED_HONOURS = "counted-honours"
    OVERTOOK_PARTNER = "overtook-partner"
    NEEDLESS_BAG = "needless-bag"
    RISKY_NIL = "risky-nil"
    UNDRAWN_TRUMPS = "undrawn-trumps"


class Advice(NamedTuple):
    """The verdict on one choice, before it is given its place in a match."""

    kind: Mistake
    why: str
    better: str


@dataclass(frozen=True, slots=True)
class Finding:
    """Trick 0 is the bidding. `why` is a sentence; `better` is a bid or a card, as text."""

    kind: Mistake
    team: Team
    game: int
    hand: int
    trick: int
    seat: Seat
    why: str
    better: str

    def as_dict(self) -> dict[str, str | int]:
        return {
            "kind": str(self.kind),
            "team": self.team,
            "game": self.game,
            "hand": self.hand,
            "trick": self.trick,
            "seat": str(self.seat),
            "why": self.why,
            "better": self.better,
        }
