"""The small neural networks that hold all that the judge has learnt, and the file they live in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from spades_engine import Rules

Floats: TypeAlias = NDArray[np.float32]

WEIGHTS: Final = Path(__file__).with_name("weights.npz")


@dataclass(frozen=True)
class Network:
    """Dense layers with ReLU between them. Each has a row for each input, and its biases last."""

    layers: Sequence[Floats]

    def __call__(self, features: NDArray[Any]) -> Floats:
        """From a column of features for each case, to a row of outputs for each."""
        first = self.layers[0]
        return self.finish(features.astype(np.float32, copy=False).T @ first[:-1] + first[-1])

    def finish(self, sums: Floats) -> Floats:
        """Go on from the sums of the first layer, which are overwritten."""
        for layer in self.layers[1:]:
            # Against an array of zeros, since numpy has no fast loop for a scalar here.
            sums = np.maximum(sums, np.zeros_like(sums), out=sums) @ layer[:-1]
            sums += layer[-1]
        return sums


Networks: TypeAlias = Mapping[str, Network]


def load(path: Path) -> Networks:
    layers: dict[str, list[Floats]] = {}
    with np.load(path) as stored:
        for key in sorted(stored.files):
            layers.setdefault(key.partition(".")[0], []).append(stored[key])
    return {name: Network(each) for name, each in layers.items()}


def save(networks: Networks, path: Path) -> None:
    arrays: dict[str, Any] = {
        f"{name}.{depth}": layer
        for name, network in networks.items()
        for depth, layer in enumerate(network.layers)
    }
    with path.open("wb") as file:
        np.savez_compressed(file, **arrays)


@cache
def trained() -> Networks:
    """The networks that come with the arena."""
    return load(WEIGHTS)


def feature_rows(count: int, *features: NDArray[Any]) -> Floats:
    """Stack features that each have `count` columns, and one row or several."""
    rows: Floats = np.concatenate(features, axis=None, dtype=np.float32)
    return rows.reshape(-1, count)


def switches(rules: Rules) -> tuple[bool, ...]:
    """The options that the networks are told of. Another one would need new weights."""
    return (
        rules.nil,
        rules.blind_nil,
        rules.failed_nil_helps,
        rules.diamond_two_trump,
        rules.low_club_opening,
        rules.spades_broken_by == "ruff",
    )
