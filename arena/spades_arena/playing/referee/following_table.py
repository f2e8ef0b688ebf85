"""A table that starts each hand from the score of another, which plays the same deals."""

from spades_arena.replays.seeds import SeededDeals
from spades_arena.replays.starts import start_hand_from
from spades_arena.teams import Team
from spades_engine import Deal, Hand, Rules

from .table import Table


class FollowingTable(Table):
    """Once the leading game has ended, this one plays on from its own score until it ends too."""

    def __init__(
        self, rules: Rules, deals: SeededDeals, pair: int, north_south: Team, leader: Table
    ) -> None:
        self.leader = leader
        super().__init__(rules, deals, pair, north_south)

    def _next_lead(self) -> Hand | None:
        hands, played = self.leader.game.hands, len(self.game.hands)
        return hands[played] if 0 < played < len(hands) else None

    def _start_hand(self, deal: Deal) -> Hand:
        if (lead := self._next_lead()) is None:
            return super()._start_hand(deal)
        return start_hand_from(self.game, deal, lead.totals, lead.bags)

    def is_waiting(self) -> bool:
        return self._next_lead() is None and self.leader.game.result is None

    def goes_on(self) -> bool:
        return self._next_lead() is not None or super().goes_on()

    def scored_hand(self) -> Hand:
        """So a bot that keeps the score by its reports has the one that it is next shown."""
        return self.leader.game.hands[self.hand.number - 1] if self._next_lead() else self.hand
