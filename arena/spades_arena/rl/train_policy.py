"""Train a small network to play as house/textbook does, try it, and submit it.

    python -m spades_arena.rl.train_policy learnt

Most of the moves in the later rounds' hands are the network's own, so it is also taught the
positions that its mistakes lead to.
"""

import argparse
import subprocess
import sys
from collections.abc import Iterator
from itertools import pairwise, permutations
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from spades_arena import rl
from spades_protocol import View
from spades_protocol.encoding import ACTIONS, LAYOUT, SIZE, action_of

Array: TypeAlias = NDArray[Any]

BOT = """import numpy as np

from spades_protocol import Bot, run
from spades_protocol.encoding import action_mask, encode, move_of

WEIGHTS = list(np.load("weights.npz").values())


class Learnt(Bot):
    def decide(self, view):
        x = encode(view)
        for weights, bias in zip(WEIGHTS[:-2:2], WEIGHTS[1:-2:2]):
            x = np.maximum(x @ weights + bias, 0)
        scores = x @ WEIGHTS[-2] + WEIGHTS[-1]
        return move_of(np.where(action_mask(view), scores, -np.inf).argmax())


if __name__ == "__main__":
    run(Learnt)
"""
WIDTHS = (SIZE, 192, 128, ACTIONS)
BATCH = 256
rng = np.random.default_rng(0)


def layers_of(weights: list[Array], x: Array) -> list[Array]:
    """The input, each hidden layer, and last the score of each action."""
    layers = [x]
    for at in range(0, len(weights), 2):
        x = layers[-1] @ weights[at] + weights[at + 1]
        layers.append(np.maximum(x, 0) if at + 2 < len(weights) else x)
    return layers


def lessons(weights: list[Array], count: int, own_share: float) -> tuple[Array, Array, Array]:
    """Observations, masks and the teacher's actions, from many tables at once."""
    teacher, tables = rl.house_bot("house/textbook"), [rl.env(episode="game") for _ in range(100)]
    for table in tables:
        table.reset(seed=int(rng.integers(2**32)))
    seen = np.empty((count, SIZE), np.float16)
    masks, actions = np.empty((count, ACTIONS), bool), np.empty(count, int)
    for start in range(0, count, len(tables)):
        for row, table in enumerate(tables, start):
            observation, view = table.last()[0], View.of(table.view())
            seen[row], masks[row] = observation["observation"], observation["action_mask"]
            actions[row] = action_of(teacher.decide(view), view.phase)
        rows = slice(start, start + len(tables))
        scores = layers_of(weights, seen[rows].astype(np.float32))[-1]
        own = np.where(masks[rows], scores, -np.inf).argmax(axis=1)
        chosen = np.where(rng.random(len(tables)) < own_share, own, actions[rows])
        for table, action in zip(tables, chosen, strict=True):
            table.step(action)
            if all(table.terminations.values()):
                table.reset()
    return seen, masks, actions


def mirrors() -> Iterator[tuple[Array, Array]]:
    """Clubs, diamonds and hearts may change places, so each lesson is six."""
    for order in permutations(range(3)):
        suits = np.array([*order, 3])
        cards = (13 * suits[:, None] + np.arange(13)).ravel()
        inputs = np.arange(SIZE)
        for part, moved in (
            ("cards", cards),
            ("played", cards),
            ("trick", cards),
            ("voids", suits),
        ):
            blocks = inputs[LAYOUT[part]].reshape(-1, len(moved))
            inputs[LAYOUT[part]] = blocks[:, moved].ravel()
        yield inputs, np.append(cards, np.arange(52, ACTIONS))


def learn(weights: list[Array], taught: list[Array], steps: int, rate: float) -> None:
    """Adam, on the cross-entropy of the teacher's action among the legal ones."""
    seen, masks, actions = taught
    means, squares = ([np.zeros_like(each) for each in weights] for _ in range(2))
    mirrored = list(mirrors())
    for step in range(1, steps + 1):
        rows, (inputs, outputs) = rng.integers(len(seen), size=BATCH), mirrored[step % 6]
        layers = layers_of(weights, seen[rows].take(inputs, axis=1).astype(np.float32))
        scores = np.where(masks[rows].take(outputs, axis=1), layers.pop(), np.float32(-1e9))
        error = np.exp(scores - scores.max(axis=1, keepdims=True))
        error /= error.sum(axis=1, keepdims=True)
        error -= outputs == actions[rows, None]
        gradients: list[Array] = []
        for at in reversed(range(len(layers))):
            gradients[:0] = layers[at].T @ error, error.sum(axis=0)
            error = (error @ weights[2 * at].T) * (layers[at] > 0) if at else error
        pace = rate * min(step / 200, 1.02 - step / steps) * (1 - 0.99**step) ** 0.5
        for each, gradient, mean, square in zip(weights, gradients, means, squares, strict=True):
            gradient += 1e-9  # Or an input that is always 0 would decay to slow, tiny numbers.
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            each -= pace * mean / (np.sqrt(square) + 1e-3)


def arena(*words: object) -> None:
    subprocess.run([sys.executable, "-m", "spades_arena", *map(str, words)], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path, help="Where the bot is written.")
    parser.add_argument("--no-submit", action="store_true", help="Stop after the trial match.")
    options = parser.parse_args()

    weights = []
    for before, after in pairwise(WIDTHS):
        first = rng.normal(0, 0.1, (before, after)).astype(np.float32)
        weights += [first, np.zeros(after, np.float32)]
    rounds = []
    for count, own_share, steps in ((200_000, 0, 5000), (200_000, 0.7, 15_000)):
        print(f"Playing {count:,} decisions, and learning from them.", flush=True)
        rounds.append(lessons(weights, count, own_share))
        learn(weights, [np.concatenate(each) for each in zip(*rounds, strict=True)], steps, 0.003)

    options.folder.mkdir(parents=True, exist_ok=True)
    np.savez(options.folder / "weights.npz", *weights)
    (options.folder / "bot.py").write_text(BOT)
    arena("play", options.folder, "house/novice", "--pairs=100", "--seed=trial")
    if not options.no_submit:
        arena("submit", options.folder)


if __name__ == "__main__":
    main()
