"""The chance of winning the game from a score between hands.

A network gives it for the side that deals, so the two sides' chances always add up to 1. It was
fitted to hands of self-play, each score's chance to the average chance after the next hand.
"""

from collections.abc import Sequence
from typing import Final

import numpy as np
from numpy.typing import ArrayLike

from spades_engine import Hand, Rules, Seat, Side
from spades_engine.scores import BAG_LIMIT

from .networks import Floats, Network, feature_rows, switches, trained
from .slots import Numbers, Reals

_POINTS_A_HAND: Final = 60
_POINTS_A_BAG: Final = 7
_LEAD_SCALE: Final = 55


def chance_of_winning(
    rules: Rules,
    totals: Sequence[int],
    bags: Sequence[int],
    dealer: Seat,
    *,
    hand_number: int = 1,
    side: Side = Side.NS,
) -> float:
    """A side's chance, between equal and strong teams, before `dealer` deals hand `hand_number`.

    `totals` and `bags` are indexed by `Side`. A draw counts as half a win. If the score has ended
    the game, the answer is exactly 1, 0 or 0.5.
    """
    chance = float(chances_of_winning(rules, totals, bags, dealer, hand_number=hand_number))
    return chance if side == Side.NS else 1 - chance


def chance_after(hand: Hand, side: Side = Side.NS) -> float:
    """A side's chance once this finished hand is scored."""
    totals, bags = zip(*((score.total, score.bags) for score in hand.scores()), strict=True)
    return chance_of_winning(
        hand.rules, totals, bags, hand.dealer.left, hand_number=hand.number + 1, side=side
    )


def chances_of_winning(
    rules: Rules,
    totals: ArrayLike,
    bags: ArrayLike,
    dealer: ArrayLike,
    *,
    hand_number: ArrayLike = 1,
) -> Reals:
    """North-South's chance from many scores at once.

    The last axis of `totals` and of `bags` is the side. Their other axes, `dealer` and
    `hand_number` are broadcast together, and give the shape of the answer.
    """
    totals, bags = np.asarray(totals, np.int64), np.asarray(bags, np.int64)
    if totals.shape[-1:] != (2,) or bags.shape[-1:] != (2,):
        raise ValueError("totals and bags each need two numbers: North-South's, then East-West's.")
    if ((bags < 0) | (bags >= BAG_LIMIT)).any():
        raise ValueError(f"A side carries 0 to {BAG_LIMIT - 1} bags between hands.")
    columns = np.broadcast_arrays(
        *np.moveaxis(totals, -1, 0),
        *np.moveaxis(bags, -1, 0),
        np.asarray(dealer, np.int64) % 2,
        np.asarray(hand_number, np.int64),
    )
    flat = np.reshape(columns, (len(columns), -1))
    swap = flat[4] == Side.EW
    totals, bags = (np.where(swap, pair[::-1], pair) for pair in (flat[:2], flat[2:4]))
    chances = dealers_chances(trained()["chance"], rules, totals, bags, flat[5])
    return np.where(swap, 1 - chances, chances).reshape(columns[0].shape)


def dealers_chances(
    network: Network, rules: Rules, totals: Numbers, bags: Numbers, number: Numbers
) -> Reals:
    """`totals` and `bags` have a row for the side that deals, and then one for the other."""
    results = decided(rules, totals, number)
    if not len(results):
        return results
    return np.where(
        np.isnan(results), estimate(network, score_features(rules, totals, bags, number)), results
    )


def decided(rules: Rules, totals: Numbers, number: Numbers) -> Reals:
    """The first side's result where the game has ended before hand `number`, and elsewhere NaN."""
    ends = totals.max(axis=0) >= rules.target
    if rules.losing_score is not None:
        ends |= totals.min(axis=0) <= rules.losing_score
    lead = totals[0] - totals[1]
    ends = ends & (lead != 0) | (number > rules.max_hands)
    return np.where(ends, (1 + np.sign(lead)) / 2, np.nan)


def estimate(network: Network, features: Floats) -> Reals:
    """The first feature is a rough guess at the log of the odds, which the network corrects."""
    log_odds = features[0].astype(np.float64) + network(features)[:, 0]
    chances: Reals = (1 + np.tanh(log_odds / 2)) / 2
    return chances


def score_features(rules: Rules, totals: Numbers, bags: Numbers, number: Numbers) -> Floats:
    """All are bounded, so that a target far beyond those of the training still gets sense."""
    count = len(number)
    to_go = np.maximum(rules.target - totals, 0)
    allowed = np.maximum(rules.max_hands - number + 1, 1)
    hands = np.minimum(to_go.min(axis=0) / _POINTS_A_HAND + 1, allowed)
    lead = totals[0] - totals[1]
    rough = (lead - _POINTS_A_BAG * (bags[0] - bags[1])) / (_LEAD_SCALE * np.sqrt(hands))
    floor = -np.inf if rules.losing_score is None else rules.losing_score
    to_fall = np.maximum(totals - floor, 0)
    may_go_blind = (totals[::-1] - totals >= rules.blind_nil_behind) | (not rules.blind_nil_behind)
    return feature_rows(
        count,
        8 * np.tanh(rough / 8),
        *(np.tanh(lead / scale) for scale in (30, 100, 300)),
        *(np.exp(-to_go / scale) for scale in (30, 80, 200)),
        *(np.tanh((to_go - step) / 20) for step in (50, 80, 140)),
        *(np.exp(-to_fall / scale) for scale in (50, 150)),
        *((bags / 9) ** power for power in (1, 2, 5)),
        1 / hands,
        1 / np.sqrt(hands),
        1 / allowed,
        allowed == 1,
        may_go_blind & rules.blind_nil,
        np.repeat(switches(rules), count),
    )
