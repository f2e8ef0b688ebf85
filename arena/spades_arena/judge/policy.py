"""The quick player: it moves at a glance, in many hands at once, from one seat's view in each.

Its networks give every move a merit, in points. Only the differences between merits mean anything.
"""

from typing import Final

import numpy as np

from .bid_features import auction_features, holding_features
from .card_features import Choices, choices_in
from .networks import Floats, Networks
from .playouts import HELD, Playouts
from .scoring import BLIND
from .slots import Flags, Numbers, Small

CARD_NETWORKS: Final = ("lead", "second", "third", "fourth")
"""By the place in the trick."""
_BLOCK: Final = 768
"""Choices that go through a network together, few enough to stay in the processor's cache."""


def play_to_end(networks: Networks, playouts: Playouts) -> None:
    while not playouts.is_over:
        playouts.move(quick_moves(networks, playouts))


def quick_moves(networks: Networks, playouts: Playouts, has_looked: Flags | bool = False) -> Small:
    """`has_looked` marks the hands in which the seat to bid has already declined a blind nil."""
    if playouts.is_bidding:
        bids: Numbers = bid_merits(networks, playouts).argmax(axis=1)
        if playouts.rules.blind_nil:
            offered = playouts.offers_blind_nil() & np.logical_not(has_looked)
            bids[offered & (blind_merits(networks, playouts) > 0)] = BLIND
        return bids.astype(np.int16)
    if playouts.is_forced:
        return playouts.lowest_legal_cards()
    choices = choices_in(playouts)
    return choices.slots[best_choices(choices, card_merits(networks, playouts.place, choices))]


def bid_merits(networks: Networks, playouts: Playouts, holdings: Small | None = None) -> Floats:
    """A row for each hand, with a column for each bid from nil to 13.

    With `holdings`, there is one hand, and a row for each holding that its bidder might have.
    """
    holdings = playouts.seats[playouts.place, HELD] if holdings is None else holdings
    auction, first = auction_features(playouts), networks["bid"].layers[0]
    sums = holding_features(holdings, playouts.rules).T @ first[len(auction) : -1]
    sums += auction.T @ first[: len(auction)] + first[-1]
    merits = networks["bid"].finish(sums)
    if not playouts.rules.nil:
        merits[:, 0] = -np.inf
    return merits


def blind_merits(networks: Networks, playouts: Playouts) -> Floats:
    """How much better a blind nil is than a look at the cards."""
    return networks["blind"](auction_features(playouts))[:, 0]


def card_merits(networks: Networks, place: int, choices: Choices) -> Floats:
    """The network reads a situation and then a card. A hand's situation is summed only once."""
    network = networks[CARD_NETWORKS[place]]
    first, split = network.layers[0], len(choices.situations)
    shared = choices.situations.T @ first[:split]
    shared += first[-1]
    merits = np.empty(len(choices.slots), np.float32)
    for start in range(0, len(merits), _BLOCK):
        block = slice(start, start + _BLOCK)
        sums = choices.cards[:, block].T @ first[split:-1]
        sums += shared.take(choices.hands[block], axis=0)
        merits[block] = network.finish(sums)[:, 0]
    return merits


def best_choices(choices: Choices, merits: Floats) -> Numbers:
    """For each hand, the index of the first of its choices with the most merit."""
    keys = (merits * -(2.0**20)).astype(np.int64) << 24 | np.arange(len(merits))
    best: Numbers = np.minimum.reduceat(keys, choices.starts) & (1 << 24) - 1
    return best
