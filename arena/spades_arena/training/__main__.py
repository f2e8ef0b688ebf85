"""Make the judge's weights from nothing, on two cores."""

import argparse
import time
from pathlib import Path
from typing import Final

import numpy as np

from spades_arena.judge import networks

from .chance_fit import fit_chances
from .self_play import self_play

_ROUNDS_A_CHECKPOINT: Final = 100


def main() -> None:
    parser = argparse.ArgumentParser("python -m spades_arena.training", description=__doc__)
    parser.add_argument("out", type=Path, help="the weights file, which is rewritten as it goes")
    parser.add_argument("--rounds", type=int, default=13_000, help="of self-play, 256 deals each")
    parser.add_argument("--hands", type=int, default=800_000, help="to fit the chance of winning")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.rounds < 1 or options.hands < 1 or options.seed < 0:
        parser.error("--rounds and --hands must be at least 1, and --seed at least 0.")
    if not options.out.parent.is_dir():
        parser.error(f"There is no folder {options.out.parent}.")

    started = time.monotonic()
    playing, fitting = np.random.default_rng(options.seed).spawn(2)
    for done, learnt in enumerate(self_play(options.rounds, playing), 1):
        if done % _ROUNDS_A_CHECKPOINT == 0 or done == options.rounds:
            networks.save(learnt, options.out)
            _report(f"Round {done} of {options.rounds}", started)
    networks.save({**learnt, "chance": fit_chances(learnt, options.hands, fitting)}, options.out)
    _report(f"Fitted the chance of winning, and wrote {options.out}", started)


def _report(progress: str, started: float) -> None:
    print(f"{progress}, after {time.monotonic() - started:.0f} s.", flush=True)


if __name__ == "__main__":
    main()
