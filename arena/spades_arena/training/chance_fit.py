"""Teaching the chance of winning: a score is worth what the score after its hand is worth."""

from typing import Final

import numpy as np

from spades_arena.judge.chances import decided, estimate, score_features
from spades_arena.judge.networks import Floats, Network, Networks
from spades_arena.judge.playouts import Playouts
from spades_arena.judge.policy import play_to_end
from spades_engine import Rules

from .learner import Learner, Memory
from .positions import random_hands, random_rules

_WIDTHS: Final = (48, 32, 1)
_BATCH: Final = 1024
_HANDS_AT_ONCE: Final = 1024


class ChanceFit:
    def __init__(self, memory: Memory, rng: np.random.Generator) -> None:
        hands = random_hands(Rules(), _BATCH, rng)
        sample = score_features(hands.rules, hands.totals, hands.bags, hands.number).T
        self._learner = Learner(sample, _WIDTHS, 1, rng)
        self._memory, self._rng = memory, rng

    @property
    def network(self) -> Network:
        return self._learner.network

    def watch(self, hands: Playouts) -> None:
        """Remember finished hands that North dealt. The other side deals next."""
        rules, (totals, bags) = hands.rules, hands.scores()
        before = score_features(rules, hands.totals, hands.bags, hands.number)
        after = score_features(rules, totals[::-1], bags[::-1], hands.number + 1)
        self._memory.add((before.T, after.T, decided(rules, totals, hands.number + 1)))

    def learn(self, rate: float) -> None:
        before, after, results = self._memory.draw(_BATCH, self._rng)
        targets = np.where(np.isnan(results), 1 - estimate(self.network, after.T), results)

        def slope(outputs: Floats) -> Floats:
            chances = (1 + np.tanh((before[:, :1] + outputs) / 2)) / 2
            errors: Floats = (chances - targets[:, None]).astype(np.float32)
            return errors

        self._learner.step(before, slope, rate)


def fit_chances(networks: Networks, hands: int, rng: np.random.Generator) -> Network:
    """Fit the chance afresh, to hands of the finished player alone."""
    fit = ChanceFit(Memory(hands, 1), rng)
    for _ in range(-(-hands // _HANDS_AT_ONCE)):
        playouts = random_hands(random_rules(rng, 0.35), _HANDS_AT_ONCE, rng)
        play_to_end(networks, playouts)
        fit.watch(playouts)
    steps = hands // 60
    for step in range(steps):
        fit.learn(0.003 * (1 - step / steps))
    return fit.network
