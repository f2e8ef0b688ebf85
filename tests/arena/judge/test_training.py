import subprocess
import sys

import numpy as np
import pytest

from spades_arena.judge.networks import load, trained
from spades_arena.training.learner import Learner, Memory


def test_a_learner_fits_what_no_straight_line_could():
    rng = np.random.default_rng(0)
    inputs = rng.integers(0, 20, (256, 2)).astype(np.float32)
    targets = 3 * np.abs(inputs[:, :1] - inputs[:, 1:])
    learner = Learner(inputs, (16, 1), 20, rng)
    for _ in range(600):
        learner.step(inputs, lambda outputs: outputs - targets, 0.01)
    assert np.abs(learner.network(inputs.T) - targets).mean() < 0.1 * targets.std()


def test_a_memory_draws_only_on_its_latest_examples():
    memory = Memory(capacity=30, share=0.5)
    for start in range(0, 100, 20):
        memory.add((np.arange(start, start + 20),))
        (drawn,) = memory.draw(500, np.random.default_rng(0))
        assert set(drawn) == set(range(max((start + 20) // 2, start - 10), start + 20))


@pytest.mark.slow
def test_the_script_makes_networks_of_the_shapes_that_come_with_the_arena(tmp_path):
    command = [sys.executable, "-m", "spades_arena.training", tmp_path / "weights.npz"]
    subprocess.run([*command, "--rounds", "2", "--hands", "1000"], check=True, capture_output=True)

    def shapes(networks):
        assert all(np.isfinite(layer).all() for each in networks.values() for layer in each.layers)
        return {name: [layer.shape for layer in each.layers] for name, each in networks.items()}

    assert shapes(load(tmp_path / "weights.npz")) == shapes(trained())
