"""Every benchmark, with its size and its target."""

import tempfile
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Final

from spades_arena.errors import UsageError
from spades_arena.playing.referee.settings import MatchSettings
from spades_arena.sandbox.process import Launcher
from spades_arena.stats.pairings.ladder import MOST_PAIRS
from spades_engine import Rules

from .commands import command_time, referee_memory
from .measures import Measure, Target
from .rates import engine_rate, match_rate
from .verdict import verdict_time

NAMES: Final = (
    "engine",
    "match",
    "one-table",
    "play",
    "ladder",
    "verdict",
    "help",
    "memory",
    "rl",
    "pairs",
)
"""`match` also gives the measure `replay`."""


def check_names(names: Collection[str]) -> None:
    if unknown := sorted(set(names) - set(NAMES)):
        raise UsageError(f"There is no benchmark {unknown[0]}. They are: {', '.join(NAMES)}.")


def run_benchmarks(
    names: Collection[str], launcher: Launcher, clock: Callable[[], float], *, quick: bool
) -> Iterator[Measure]:
    """The targets are for the full sizes and for sandboxed bots. Other measures get none."""
    with tempfile.TemporaryDirectory(prefix="arena-") as scratch:
        for name in (name for name in NAMES if name in names):
            unfair = not launcher.isolation.sandbox and name in ("match", "one-table", "play")
            for measure in _run(name, launcher, clock, Path(scratch, "match.json.gz"), quick):
                yield replace(measure, target=None) if quick or unfair else measure


def _run(
    name: str, launcher: Launcher, clock: Callable[[], float], out: Path, quick: bool
) -> Iterator[Measure]:
    options = ["--sandbox" if launcher.isolation.sandbox else "--no-sandbox"]
    rules = Rules(max_hands=2) if quick else Rules()
    if name == "engine":
        yield engine_rate(250 if quick else 20_000, clock)
    elif name == "match":
        settings = MatchSettings(32 if quick else 512, rules, "bench", tables=128)
        rate, hands = match_rate(name, settings, Target.at_least_one_in(10), launcher, out, clock)
        yield rate
        size, target = out.stat().st_size, Target.at_most(400, "bytes")
        summary = f"{size / hands:.0f} bytes a hand"
        yield Measure("replay", size / hands, target, summary, {"bytes": size, "hands": hands})
    elif name == "one-table":
        settings = MatchSettings(1 if quick else 8, rules, "bench", tables=1)
        yield match_rate(name, settings, Target.at_least_one_in(150), launcher, out, clock)[0]
    elif name == "play":
        play = ["play", "house/textbook", "house/textbook", "--pairs", "1", *options]
        runs = [[*play, "--seed", str(seed)] for seed in range(1 if quick else 9)]
        yield command_time(name, runs, Target.at_most(8), clock)
    elif name == "ladder":
        from .ladder import ladder_rate

        seeds = map(str, range(1 if quick else 3))
        # A ladder gives bots as quick as these its longest matches.
        matches = [MatchSettings(1 if quick else MOST_PAIRS, rules, seed) for seed in seeds]
        yield ladder_rate(matches, launcher, out.parent, clock)
    elif name == "verdict":
        small = ["--max-pairs", "2", "--set", "max_hands=2"] if quick else []
        yield verdict_time(1 if quick else 6, options + small, out.parent, clock)
    elif name == "help":
        yield command_time(name, [["--help"]] * (1 if quick else 15), Target.at_most(3), clock)
    elif name == "rl":
        from .learning import learning_rate

        yield learning_rate(500 if quick else 20_000, clock)
    elif name == "memory":
        yield referee_memory(5 if quick else 500, options, out)
    else:
        from .pair_savings import (
            games_saved,  # It loads numpy, whose threads would disturb the rest.
        )

        yield games_saved(10 if quick else 1000)
