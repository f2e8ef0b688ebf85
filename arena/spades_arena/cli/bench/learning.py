"""Steps a second of the learning environment, beside other card games' and OpenSpiel's.

A step is one random legal action, with the next mover's observation and mask.
"""

import warnings
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from random import Random
from typing import Any, Final, TypeAlias

from .measures import Measure, Target

Run: TypeAlias = Callable[[int], None]

_PETTINGZOO: Final = ("leduc_holdem_v4", "texas_holdem_v4", "texas_holdem_no_limit_v6")
_STEPS_A_TURN: Final = 500


def _taking_turns(env: Any) -> Run:
    rng = Random(0)
    env.reset(seed=0)

    def run(steps: int) -> None:
        while steps:
            seen, _, is_over, is_cut_short, _ = env.last()
            if is_over or is_cut_short:
                env.reset()
            else:
                env.step(int(rng.choice(seen["action_mask"].nonzero()[0])))
                steps -= 1

    return run


def _in_openspiel() -> Run:
    rng, env = Random(0), import_module("open_spiel.python.rl_environment").Environment("spades")

    def run(steps: int) -> None:
        now = env.get_time_step()
        for _ in range(steps):
            now = env.reset() if now.last() else now
            seen = now.observations
            now = env.step([rng.choice(seen["legal_actions"][seen["current_player"]])])

    env.reset()
    return run


def learning_rate(steps: int, clock: Callable[[], float]) -> Measure:
    """The value is against the fastest of those that are installed."""
    target = Target(2, True, "at least 2 x")
    try:
        from spades_arena.rl import env
    except ModuleNotFoundError:
        return Measure("rl", None, target, 'not measured: it needs the extra "rl"', {})
    runs = {"arena": _taking_turns(env())}
    with warnings.catch_warnings(action="ignore"):
        for name in _PETTINGZOO:
            with suppress(ImportError):
                runs[name] = _taking_turns(import_module(f"pettingzoo.classic.{name}").env())
    with suppress(ImportError):
        runs["openspiel"] = _in_openspiel()
    seconds, turns = dict.fromkeys(runs, 0.0), max(1, steps // _STEPS_A_TURN)
    for _ in range(turns):
        for name, run in runs.items():
            started = clock()
            run(_STEPS_A_TURN)
            seconds[name] += clock() - started
    rates = {name: turns * _STEPS_A_TURN / max(each, 1e-9) for name, each in seconds.items()}
    ratios = {name: rates["arena"] / rate for name, rate in rates.items() if name != "arena"}
    summary = f"{rates['arena']:,.0f} steps a second"
    summary += "".join(f", {ratio:.1f} x {name}" for name, ratio in ratios.items())
    return Measure("rl", min(ratios.values(), default=None), target, summary, rates)
