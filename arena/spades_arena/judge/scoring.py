"""Scoring many hands at once. The engine scores each distinct outcome, the first time it is met."""

from functools import cache
from typing import Final, NamedTuple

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


class Parts(NamedTuple):
    """As the engine's `Score`, for many sides."""

    contract: Numbers
    nil: Numbers
    new_bags: Numbers


def added_up(
    totals: Numbers, bags: Numbers, points: Numbers, new_bags: Numbers
) -> tuple[Numbers, Numbers]:
    """The totals and the bags that are carried on. `points` are for contracts and nils."""
    penalties, carried = np.divmod(bags + new_bags, BAG_LIMIT)
    return totals + points + new_bags - BAG_PENALTY * penalties, carried


def score_sides(rules: Rules, bids: Numbers, tricks: Numbers, revoked: Numbers) -> Parts:
    """`bids` and `tricks` are by partner, and then shaped like `revoked`."""
    outcomes = np.ravel_multi_index((revoked, *bids, *tricks), _OUTCOMES)
    parts = _scored(rules.failed_nil_helps)
    for outcome in np.unique(outcomes[parts[-1, outcomes] == _UNSCORED]):
        has_revoked, *numbers = map(int, np.unravel_index(outcome, _OUTCOMES))
        pair = [bid_numbered(number) for number in numbers[:2]]
        score = score_side(rules, pair, numbers[2:], revoked=bool(has_revoked))
        parts[:, outcome] = score.contract, score.nil, score.new_bags
    return Parts(*parts[:, outcomes])


@cache
def _scored(failed_nil_helps: bool) -> Numbers:
    """Each part, by outcome. No other option changes a score."""
    return np.full((len(Parts._fields), np.prod(_OUTCOMES)), _UNSCORED)
