"""What one side scores for a hand."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from .bids import Bid
from .rules import Rules

POINTS_A_TRICK: Final = 10
NIL_POINTS: Final = 100
BLIND_NIL_POINTS: Final = 200
BAG_LIMIT: Final = 10
BAG_PENALTY: Final = 100


class Score(NamedTuple):
    """`points` is the sum of the four parts. `total` and `bags` are what the side carries on."""

    contract: int
    nil: int
    new_bags: int
    penalty: int
    points: int
    total: int
    bags: int
    revoked: bool


def score_side(
    rules: Rules,
    bids: Sequence[Bid],
    tricks: Sequence[int],
    *,
    total: int = 0,
    bags: int = 0,
    revoked: bool = False,
) -> Score:
    """Score two partners' bids and tricks, given the side's total and bags before the hand."""
    nils = []
    counted = new_bags = 0
    for bid, taken in zip(bids, tricks, strict=True):
        if not bid:
            stake = BLIND_NIL_POINTS if bid.is_blind else NIL_POINTS
            nils.append(-stake if taken else stake)
        if bid or rules.failed_nil_helps:
            counted += taken
        else:
            new_bags += taken

    promised = sum(bids)
    contract = POINTS_A_TRICK * (promised if counted >= promised else -promised)
    new_bags += max(counted - promised, 0)
    if revoked:
        contract, nils, new_bags = min(contract, 0), [min(nil, 0) for nil in nils], 0

    penalties, carried = divmod(bags + new_bags, BAG_LIMIT)
    nil, penalty = sum(nils), -BAG_PENALTY * penalties
    points = contract + nil + new_bags + penalty
    return Score(contract, nil, new_bags, penalty, points, total + points, carried, revoked)
