"""How a bot's CPU time compares with the clock, and where that leads in a full game."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from spades_engine import Rules

from ..referee.settings import Clock

_CLOSE: Final = 0.8
"""The share of the budget above which a somewhat slower server would take a bot over it."""
_POINTS_A_HAND: Final = 42
"""How fast the winners near the target, between bots that play by the book."""


def hands_a_game(rules: Rules) -> float:
    return min(rules.max_hands, 1 + rules.target / _POINTS_A_HAND)


@dataclass(frozen=True)
class TimedRequest:
    bids: int
    decisions: int
    seconds: float
    is_first: bool
    """Of its process."""


@dataclass(frozen=True)
class Pace:
    """Milliseconds as charged. `decision_ms` is the average, less what a process pays once."""

    decision_ms: float
    budget_ms: int
    slowest_ms: float
    reserve_ms: int
    decisions_a_hand: float

    @classmethod
    def of(cls, requests: Sequence[TimedRequest], clock: Clock) -> Pace:
        seconds = 0.0
        hands = sum(each.bids for each in requests) or 1  # A blind nil comes with no bid.
        # A first request may load a model. It is priced as later ones of its kind, since leaving
        # it out would leave out most of the bids.
        for is_bidding in (True, False):
            kind = [each for each in requests if bool(each.bids) is is_bidding]
            if steady := [each for each in kind if not each.is_first] or kind:
                price = sum(each.seconds for each in steady) / _decisions(steady)
                seconds += price * _decisions(kind)
        return cls(
            decision_ms=round(1000 * seconds / _decisions(requests), 2),
            budget_ms=clock.decision_ms,
            slowest_ms=round(max(1000 * each.seconds / each.decisions for each in requests), 2),
            reserve_ms=clock.reserve_ms,
            decisions_a_hand=round(_decisions(requests) / hands, 1),
        )

    def seconds_a_game(self, rules: Rules) -> float:
        """In both seats of a team."""
        return 2 * hands_a_game(rules) * self.decisions_a_hand * self.decision_ms / 1000

    def __str__(self) -> str:
        return (
            f"It used {self.decision_ms:,.1f} ms of CPU time for a decision on average, of a "
            f"budget of {self.budget_ms:,} ms. The slowest took {self.slowest_ms:,.1f} ms."
        )

    def warnings(self) -> tuple[str, ...]:
        if (over := self.decision_ms - self.budget_ms) > 0:
            hand = max(1, math.ceil(self.reserve_ms / (over * self.decisions_a_hand)))
            return (
                f"The bot is {over:,.1f} ms over its budget for a decision, so its reserve of "
                f"{self.reserve_ms:,} ms will run out after about {hand:,} "
                f"{'hand' if hand == 1 else 'hands'}, and it will then forfeit every game in "
                f"progress. Keep its average under {self.budget_ms:,} ms, counting any time that "
                "it sleeps or waits.",
            )
        if self.decision_ms > _CLOSE * self.budget_ms:
            return (
                f"The bot uses {self.decision_ms / self.budget_ms:.0%} of its budget of CPU time. "
                "On a slower machine its reserve may run out.",
            )
        return ()


def _decisions(requests: Sequence[TimedRequest]) -> int:
    return sum(each.decisions for each in requests)
