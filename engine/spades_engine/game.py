"""Hands played until a side wins."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from .deals import Deal
from .errors import IllegalMoveError
from .hand import Hand
from .rules import Rules
from .seats import Seat, Side


class EndReason(StrEnum):
    TARGET = "target"
    LOSING_SCORE = "losing-score"
    MAX_HANDS = "max-hands"
    FORFEIT = "forfeit"


@dataclass(frozen=True, slots=True)
class GameResult:
    """`winner` is None for a draw."""

    winner: Side | None
    reason: EndReason


class Game:
    """The caller supplies each deal, plays the `Hand` it gets back, and then looks at `result`."""

    def __init__(self, rules: Rules, first_dealer: Seat) -> None:
        self.rules = rules
        self.first_dealer = first_dealer
        self.hands: list[Hand] = []
        self._forfeit: GameResult | None = None

    def start_hand(self, deal: Deal) -> Hand:
        if self.result is not None:
            raise IllegalMoveError("The game is over.")
        if not self.hands:
            hand = Hand(self.rules, deal, self.first_dealer)
        else:
            last = self.hands[-1]
            scores = last.scores()
            hand = Hand(
                self.rules,
                deal,
                last.dealer.left,
                number=last.number + 1,
                totals=[score.total for score in scores],
                bags=[score.bags for score in scores],
            )
        self.hands.append(hand)
        return hand

    def forfeit(self, side: Side) -> None:
        """End the game now, as a loss for this side."""
        if self.result is not None:
            raise IllegalMoveError("The game is over.")
        self._forfeit = GameResult(side.opponents, EndReason.FORFEIT)

    @property
    def totals(self) -> tuple[int, ...]:
        """Each side's total over the finished hands."""
        if not self.hands:
            return (0, 0)
        last = self.hands[-1]
        return tuple(score.total for score in last.scores()) if last.is_over else last.totals

    @property
    def result(self) -> GameResult | None:
        """None while the game goes on."""
        if self._forfeit is not None or not self.hands or not self.hands[-1].is_over:
            return self._forfeit
        north_south, east_west = totals = self.totals
        leader = (
            None if north_south == east_west else Side.NS if north_south > east_west else Side.EW
        )
        if leader is not None:
            if max(totals) >= self.rules.target:
                return GameResult(leader, EndReason.TARGET)
            if self.rules.losing_score is not None and min(totals) <= self.rules.losing_score:
                return GameResult(leader, EndReason.LOSING_SCORE)
        if len(self.hands) >= self.rules.max_hands:
            return GameResult(leader, EndReason.MAX_HANDS)
        return None
