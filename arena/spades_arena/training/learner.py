"""A network in training, with the examples that it has been given lately."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from spades_arena.judge.networks import Floats, Network

Examples: TypeAlias = tuple[NDArray[Any], ...]
"""Arrays with a row for each example."""
Slope: TypeAlias = Callable[[Floats], Floats]
"""From the network's outputs to the slope of the loss with respect to each."""

_LEAST_SPREAD: Final = 0.4
_LEAST_ACTIVE: Final = 0.15
_MOST_STEPS_AVERAGED: Final = 500


class Learner:
    """Adam on standardised inputs. `network` averages the latest steps, to take out their noise."""

    def __init__(
        self, sample: Floats, widths: Sequence[int], unit: float, rng: np.random.Generator
    ) -> None:
        """`sample` has typical inputs in its rows. `unit` is the size of a typical output."""
        self._mean = sample.mean(axis=0)
        self._scale = 1 / np.maximum(sample.std(axis=0), np.float32(_LEAST_SPREAD))
        self._unit = np.float32(unit)
        self._layers: list[Floats] = []
        for inputs, outputs in pairwise((sample.shape[1], *widths)):
            layer = rng.normal(0, inputs**-0.5, (inputs + 1, outputs)).astype(np.float32)
            layer[-1] = 0
            self._layers.append(layer)
        self._layers[-1] *= 0.1
        self._average = [layer.copy() for layer in self._layers]
        self._momentum = [np.zeros_like(layer) for layer in self._layers]
        self._power = [np.zeros_like(layer) for layer in self._layers]
        self._steps = 0

    @property
    def network(self) -> Network:
        """It takes inputs as they are, and answers in the outputs' own units."""
        layers = [layer.copy() for layer in self._average]
        layers[0][:-1] *= self._scale[:, None]
        layers[0][-1] -= self._mean @ layers[0][:-1]
        layers[-1] *= self._unit
        return Network(layers)

    def step(self, inputs: NDArray[Any], slope: Slope, rate: float) -> None:
        signals = [(inputs.astype(np.float32) - self._mean) * self._scale]
        for layer in self._layers[:-1]:
            sums = signals[-1] @ layer[:-1] + layer[-1]
            signals.append(np.maximum(sums, np.zeros_like(sums), out=sums))
        outputs = signals[-1] @ self._layers[-1][:-1] + self._layers[-1][-1]
        blame = slope(outputs * self._unit) / (self._unit * len(inputs))
        self._steps += 1
        for depth in reversed(range(len(self._layers))):
            gradient = np.vstack([signals[depth].T @ blame, blame.sum(axis=0)])
            if depth:
                is_active = signals[depth] > 0
                blame = blame @ self._layers[depth][:-1].T * is_active
                # Results this noisy would otherwise silence most units for good.
                self._layers[depth - 1][-1] += 3 * rate * (is_active.mean(axis=0) < _LEAST_ACTIVE)
            self._descend(depth, gradient, rate)

    def _descend(self, depth: int, gradient: Floats, rate: float) -> None:
        layer, momentum, power = self._layers[depth], self._momentum[depth], self._power[depth]
        # The small constants keep an idle unit's numbers from becoming subnormal, and so slow.
        momentum += 0.1 * (gradient - momentum) + 1e-20
        power += 0.005 * (gradient * gradient - power) + 1e-20
        layer -= rate * (1 - 0.995**self._steps) ** 0.5 * momentum / (np.sqrt(power) + 1e-8)
        averaged = min(1 + self._steps / 20, _MOST_STEPS_AVERAGED)
        self._average[depth] += (layer - self._average[depth]) / averaged


class Memory:
    """The latest examples. It forgets the first ones soon, since a poor player made them."""

    def __init__(self, capacity: int, share: float) -> None:
        """It draws from the latest `share` of all that it was given, up to its capacity."""
        self._capacity, self._share = capacity, share
        self._arrays: Examples = ()
        self._seen = 0

    def add(self, examples: Examples) -> None:
        if not self._arrays:
            self._arrays = tuple(
                np.zeros((self._capacity, *array.shape[1:]), array.dtype) for array in examples
            )
        places = (self._seen + np.arange(len(examples[0]))) % self._capacity
        for kept, new in zip(self._arrays, examples, strict=True):
            kept[places] = new
        self._seen += len(places)

    def __len__(self) -> int:
        return min(int(self._seen * self._share), self._capacity)

    def draw(self, count: int, rng: np.random.Generator) -> Examples:
        places = (self._seen - 1 - rng.integers(len(self), size=count)) % self._capacity
        return tuple(array.take(places, axis=0) for array in self._arrays)
