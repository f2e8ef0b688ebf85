"""Scoring many hands at once. The engine scores each distinct outcome, the first time it is met."""

from functools import cache
from typing import Final

import numpy as np

from spades_engine import BLIND_NIL, Bid, Rules, score_side
from spades_engine.scores import BAG_LIMIT, BAG_PENALTY

from .slots import Numbers

BLIND: Final = 14
"""Stands for a blind nil among bids that are numbers."""

_OUTCOMES: Final = (2, BLIND + 1, BLIND + 1, 14, 14)
"""Whether the side revoked, its two bids and its two counts of tricks."""
_UNSCORED: Final = -1


def number_of(bid: Bid) -> int:
    return BLIND if bid.is_blind else int(bid)


def bid_numbered(number: int) -> Bid:
    return BLIND_NIL if number == BLIND else Bid(number)


def score_sides(
    rules: Rules, bids: Numbers, tricks: Numbers, bags: Numbers, revoked: Numbers
) -> tuple[Numbers, Numbers]:
    """The points, and the bags carried on. `bids` and `tricks` are by partner, then like `bags`."""
    outcomes = np.ravel_multi_index((revoked, *bids, *tricks), _OUTCOMES)
    points, new_bags = _scored(rules.failed_nil_helps)
    for outcome in np.unique(outcomes[new_bags[outcomes] == _UNSCORED]):
        has_revoked, *numbers = map(int, np.unravel_index(outcome, _OUTCOMES))
        pair = [bid_numbered(number) for number in numbers[:2]]
        score = score_side(rules, pair, numbers[2:], revoked=bool(has_revoked))
        points[outcome], new_bags[outcome] = score.points - score.penalty, score.new_bags
    penalties, carried = np.divmod(bags + new_bags[outcomes], BAG_LIMIT)
    return points[outcomes] - BAG_PENALTY * penalties, carried


@cache
def _scored(failed_nil_helps: bool) -> Numbers:
    """Points before any penalty, and new bags, by outcome. No other option changes a score."""
    return np.full((2, np.prod(_OUTCOMES)), _UNSCORED)
