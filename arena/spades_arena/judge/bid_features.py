"""What the bidder's networks are told. None of it depends on another seat's cards."""

from functools import cache
from typing import Final

import numpy as np

from spades_engine import Rules

from .networks import Floats, feature_rows, switches
from .playouts import BID, HELD, IS_BLIND, Playouts
from .slots import TRUMPS, Small, below_lowest, size

_HONOURS: Final = 7
_LOW_CARDS: Final = 3
_LENGTHS: Final = 6


def bid_features(playouts: Playouts) -> Floats:
    holdings = holding_features(playouts.seats[playouts.place, HELD], playouts.rules)
    return np.vstack([auction_features(playouts), holdings])


def auction_features(playouts: Playouts) -> Floats:
    """The bids so far, the score and the rules: all that a seat knows before it sees its cards."""
    count, rules, place = len(playouts), playouts.rules, playouts.place
    others = [(place + step) % 4 for step in (1, 2, 3)]
    has_bid = np.array(others)[:, None] < place
    bids = playouts.seats[others, BID]
    promised = playouts.promised(slice(None))[others] * has_bid
    sides = [playouts.bidding_side, 1 - playouts.bidding_side]
    totals, bags = playouts.totals[sides], playouts.bags[sides]
    reached = totals + np.stack([promised[1], promised[0] + promised[2]])
    lead, to_go = reached[0] - reached[1], rules.target - reached
    is_last = playouts.number >= rules.max_hands
    nil, _, *options, _ = switches(rules)
    floor = -np.inf if rules.losing_score is None else rules.losing_score
    return feature_rows(
        count,
        np.repeat(has_bid, count),
        bids,
        (bids == 0) & has_bid,
        playouts.seats[others, IS_BLIND],
        bags,
        np.maximum(bags - 6, 0),
        to_go.clip(0, 400) // 20 * ~is_last,
        to_go.clip(-20, 120) // 10 * ~is_last,
        (to_go <= 0) | is_last,
        np.minimum(totals - floor, 200).clip(0) // 20,
        lead.clip(-400, 400) // 20,
        lead.clip(-100, 100) // 10,
        is_last,
        np.repeat([nil, *options], count),
    )


def holding_features(held: Small, rules: Rules) -> Floats:
    """The side suits go from the shortest to the longest, since their names do not matter."""
    first, second, third = size(held[:TRUMPS]).astype(np.int32) << 13 | held[:TRUMPS]
    low = np.minimum(np.minimum(first, second), third)
    high = np.maximum(np.maximum(first, second), third)
    suits = np.stack([low, first ^ second ^ third ^ low ^ high, high], axis=1) & (1 << 13) - 1
    trumps = _suit_features(13 + rules.diamond_two_trump).take(held[TRUMPS], axis=0)
    sides = _suit_features(13).take(suits, axis=0).reshape(len(suits), -1)
    return np.concatenate([trumps, sides], axis=1).T


@cache
def _suit_features(cards: int) -> Floats:
    """A row for every holding in a suit of so many cards: its length, its top and its bottom."""
    masks: Small = np.arange(1 << cards, dtype=np.int16)
    length = size(masks)
    columns = [length, *(length > least for least in range(_LENGTHS))]
    columns += [masks >> cards - 1 - depth & 1 for depth in range(_HONOURS)]
    for _ in range(_LOW_CARDS):
        columns.append(size(below_lowest(masks)) * (masks != 0))
        masks = masks & masks - 1
    return np.stack(columns, axis=1).astype(np.float32)
