"""A team's record over finished hands."""

from dataclasses import asdict, dataclass

from spades_engine import Hand, Side, score_side
from spades_engine.scores import BAG_PENALTY


@dataclass(slots=True)
class Figures:
    """Counts, and the rates that follow from them. A rate of nothing is None.

    Two nils are no contract. `tricks_off` adds up how far each side's tricks were from its bids.
    """

    hands: int = 0
    contracts: int = 0
    contracts_made: int = 0
    tricks_off: int = 0
    bags: int = 0
    bag_penalties: int = 0
    nils_bid: int = 0
    nils_made: int = 0
    opponents_contracts: int = 0
    opponents_set: int = 0

    def add(self, hand: Hand, side: Side) -> None:
        score = hand.scores()[side]
        ours, theirs = _contract_points(hand, side), _contract_points(hand, side.opponents)
        taken = [hand.tricks_taken[seat] for seat in side.seats]
        bids = [hand.bids[seat] or 0 for seat in side.seats]
        nils = [tricks for bid, tricks in zip(bids, taken, strict=True) if not bid]
        self.hands += 1
        self.contracts += ours != 0
        self.contracts_made += ours > 0
        self.tricks_off += abs(sum(taken) - sum(bids))
        self.bags += score.new_bags
        self.bag_penalties += -score.penalty // BAG_PENALTY
        self.nils_bid += len(nils)
        self.nils_made += nils.count(0)
        self.opponents_contracts += theirs != 0
        self.opponents_set += theirs < 0

    @property
    def bid_error(self) -> float | None:
        """In tricks a hand, over or under."""
        return self.tricks_off / self.hands if self.hands else None

    @property
    def bags_a_hand(self) -> float | None:
        return self.bags / self.hands if self.hands else None

    def as_dict(self) -> dict[str, float | None]:
        return {**asdict(self), "bid_error": self.bid_error, "bags_a_hand": self.bags_a_hand}


def _contract_points(hand: Hand, side: Side) -> int:
    """As if there had been no revoke, which wipes out the points but not the tricks."""
    bids = [bid for bid in hand.bids[side::2] if bid is not None]
    return score_side(hand.rules, bids, hand.tricks_taken[side::2]).contract
