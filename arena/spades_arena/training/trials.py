"""One round of self-play, in which moves are tried against the quick player's own.

Each deal is played once as the quick player would: the trunk. At some decisions a copy branches off
with another move, and is played on in the same way. The two share their cards, so the difference
between their results is a measure of the two moves with little luck in it.
"""

from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import NDArray

from spades_arena.judge.bid_features import auction_features, bid_features
from spades_arena.judge.card_features import choices_in
from spades_arena.judge.chances import dealers_chances
from spades_arena.judge.networks import Networks
from spades_arena.judge.playouts import SEAT, Playouts
from spades_arena.judge.policy import (
    CARD_NETWORKS,
    best_choices,
    bid_merits,
    blind_merits,
    card_merits,
)
from spades_arena.judge.scoring import BLIND
from spades_arena.judge.slots import Flags, Numbers, Reals, Small
from spades_arena.judge.worth import POINTS_SHARE, chance_a_point, outcomes

from .learner import Examples

_BID_BRANCHES: Final = 0.65
_BLIND_BRANCHES: Final = 0.3
_CARD_BRANCHES: Final = 0.45
"""The share of decisions that branch. For cards it falls as the other move looks worse, and rises
as the hand goes on, since a late branch is soon played out."""
_BID_NOISE: Final = 9.0
_CARD_NOISE: Final = 4.0
"""In points of merit: how freely the other move, or a careless one, is chosen."""


@dataclass(frozen=True)
class _Branches:
    network: str
    examples: Examples
    trunks: Numbers
    copies: Numbers
    sides: Small


class Trials:
    """Some trunks start with careless moves, so that the positions of other bots are met too."""

    def __init__(self, networks: Networks, hands: Playouts, rng: np.random.Generator) -> None:
        self._networks, self._rng, self._count = networks, rng, len(hands)
        self.hands = hands
        """The trunks come first."""
        careless_moves = rng.choice([0, 4, 40], self._count, p=[0.6, 0.2, 0.2])
        self._careful_from = np.minimum(careless_moves, rng.integers(4, 40, self._count))
        self._branches: list[_Branches] = []
        while not self.hands.is_over:
            if self.hands.is_bidding:
                moves = self._bids()
            else:
                moves = self.hands.lowest_legal_cards() if self.hands.is_forced else self._cards()
            self.hands.move(moves)

    @property
    def careful_trunks(self) -> Playouts:
        return self.hands.chosen(np.flatnonzero(self._careful_from == 0))

    def examples(self) -> dict[str, Examples]:
        """By network: two moves, and then by how many points the trunk's turned out better."""
        worth = self._worth()
        found: dict[str, list[Examples]] = {}
        for each in self._branches:
            gain = (worth[each.trunks] - worth[each.copies]) * (1 - 2 * each.sides)
            found.setdefault(each.network, []).append((*each.examples, gain.astype(np.float32)))
        return {
            name: tuple(np.concatenate(arrays) for arrays in zip(*parts, strict=True))
            for name, parts in found.items()
        }

    def _worth(self) -> Reals:
        """For North-South, in the units of a merit."""
        hands, network = self.hands, self._networks["chance"]
        before = dealers_chances(network, hands.rules, hands.totals, hands.bags, hands.number)
        chances, points = outcomes(self._networks, hands)
        worth: Reals = chances / chance_a_point(before) + POINTS_SHARE * points
        return worth

    @property
    def _is_careless(self) -> Flags:
        is_early: Flags = self.hands.moves < self._careful_from
        return is_early

    def _some(self, share: NDArray[np.floating]) -> Numbers:
        return np.flatnonzero((self._rng.random(self._count) < share) & ~self._is_careless)

    def _branch(self, network: str, trunks: Numbers, *examples: np.ndarray) -> None:
        hands = self.hands
        copies = len(hands) + np.arange(len(trunks))
        sides = hands.seats[hands.place, SEAT, trunks] & 1
        small = tuple(array.astype(np.int8) for array in examples)
        self._branches.append(_Branches(network, small, trunks, copies, sides))
        self.hands = Playouts.joined([hands, hands.chosen(trunks)])

    def _bids(self) -> Small:
        hands, rng, count = self.hands, self._rng, self._count
        merits = bid_merits(self._networks, hands)
        noisy = merits[:count] + _BID_NOISE * rng.gumbel(size=(count, BLIND))
        noisy[:, 0] += 150 * rng.random(count) * (rng.random(count) < 0.2)
        seen = merits.argmax(axis=1)
        seen[:count] = np.where(self._is_careless, noisy.argmax(axis=1), seen[:count])
        offered = hands.offers_blind_nil()
        is_blind = offered & (blind_merits(self._networks, hands) > 0)
        is_blind[:count] |= offered[:count] & self._is_careless & (rng.random(count) < 0.03)
        auction = auction_features(hands)

        trunks = self._some(_BID_BRANCHES * ~is_blind[:count])
        noisy[np.arange(count), seen[:count]] = -np.inf
        others = noisy[trunks].argmax(axis=1)
        # A neighbour is sometimes tried whatever its merit, lest a wrong merit never be found out.
        neighbours = seen[trunks] + rng.choice([-2, -1, 1, 1, 2], len(trunks))
        is_tried = (rng.random(len(trunks)) < 0.25) & (neighbours > 0) & (neighbours < BLIND)
        others = np.where(is_tried, neighbours, others)
        features = bid_features(hands).T
        self._branch("bid", trunks, features[trunks], seen[trunks], others)

        trunks = self._some(_BLIND_BRANCHES * offered[:count])
        self._branch("blind", trunks, auction.T[trunks], np.where(is_blind[trunks], 1, -1))
        opposite = np.where(is_blind[trunks], seen[trunks], BLIND)
        return np.concatenate([np.where(is_blind, BLIND, seen), others, opposite]).astype(np.int16)

    def _cards(self) -> Small:
        hands, count = self.hands, self._count
        choices = choices_in(hands)
        merits = card_merits(self._networks, hands.place, choices)
        best = best_choices(choices, merits)
        noisy, of_trunks = merits.copy(), int(np.searchsorted(choices.hands, count))
        noisy[:of_trunks] += _CARD_NOISE * self._rng.gumbel(size=of_trunks)
        careless = best_choices(choices, noisy)[:count]
        noisy[best] = -1e4
        other = best_choices(choices, noisy)[:count]
        closeness = np.exp(np.minimum(merits[other] - merits[best[:count]], 0) / _CARD_NOISE)
        share = _CARD_BRANCHES * (0.25 + 0.75 * closeness) * (30 / (56 - hands.moves)) ** 0.7
        trunks = self._some(share * (other != best[:count]))
        best[:count] = np.where(self._is_careless, careless, best[:count])
        self._branch(
            CARD_NETWORKS[hands.place],
            trunks,
            choices.situations.T[trunks],
            choices.cards.T[best[trunks]],
            choices.cards.T[other[trunks]],
        )
        return choices.slots.take(np.append(best, other[trunks]))
