"""The tables of docs/verdicts.md that come from real bots: `python -m benchmarks.verdicts FOLDER`.

Each case is played once by hands and once by pairs, in this process, and kept in FOLDER. Thousands
of comparisons are then drawn from those pairs, which are independent, as new seeds would give.
"""

import pickle
import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import mean

import numpy as np

from benchmarks.changed_bots import CASES
from benchmarks.error_rates import run_on_gains
from spades_arena import Method, Sprt, Verdict
from spades_arena.playing.referee.in_process import InProcessBot
from spades_arena.playing.referee.outcomes import tally
from spades_arena.playing.referee.settings import MatchSettings
from spades_arena.sandbox.plain import PlainLauncher
from spades_arena.workbench.comparisons.comparison import MAX_PAIRS, play_until_decided
from spades_arena.workbench.comparisons.pair_counter import PairCounter
from spades_arena.workbench.comparisons.pairs import PlayedPair
from spades_arena.workbench.comparisons.plan import Plan
from spades_arena.workbench.comparisons.samples import Samples
from spades_engine import Rules

PAIRS = {"search": 80, "far-apart": 200, "textbook-nothing": 30, "search-nothing": 30}
"""How many are played by each method, where not `USUAL_PAIRS`."""
USUAL_PAIRS = 1000
RUNS = 200


class Keeper(PairCounter):
    """It keeps each pair, and judges none."""

    def __init__(self, plan):
        super().__init__(plan, Rules(), Sprt(), stops=False)
        self.kept = {}

    def add(self, pair):
        self.kept[pair.number] = pair.games, pair.followed


def recorded(folder, name, method):
    """The games and the followed games of each pair."""
    path = folder / f"{name}.{method}.pickle"
    if not path.exists():
        new, old = ((InProcessBot(name, bot),) * 2 for bot in CASES[name])
        plan = Plan(new, old, method=method)
        pairs = PAIRS.get(name) or PAIRS.get(name.partition("-")[0], USUAL_PAIRS)
        # The changes to `house/search` share their deals, and so much of its thinking.
        seed = "search" if name.startswith("search") else f"{name}/{method}"
        settings = MatchSettings(pairs, seed=seed, tables=64)
        play_until_decided(plan, settings, PlainLauncher(), keeper := Keeper(plan))
        path.write_bytes(pickle.dumps([keeper.kept[pair] for pair in sorted(keeper.kept)]))
    return pickle.loads(path.read_bytes())


@dataclass
class Case:
    by_hands: list
    by_pairs: list

    @cached_property
    def samples(self):
        samples = Samples(Plan((), ()), Rules(), Sprt())
        for number, (games, followed) in enumerate(self.by_hands, 1):
            samples.add(PlayedPair(number, games, followed=followed))
        return samples

    def runs_by_hands(self, gains, runs=RUNS):
        rng = np.random.default_rng(0)
        return [run_on_gains(Sprt(), rng.choice(gains, MAX_PAIRS)) for _ in range(runs)]

    def pairs_by_pairs(self):
        rng, test, lengths = np.random.default_rng(0), Sprt(), []
        outcomes = [sum(game.half_points for game in games) for games, _ in self.by_pairs]
        for _ in range(RUNS):
            counts = [0] * 5
            for outcome in rng.choice(outcomes, MAX_PAIRS).tolist():
                counts[outcome] += 1
                if test.verdict(counts) is not Verdict.UNDECIDED:
                    break
            lengths.append(sum(counts))
        return mean(lengths)

    def hands_needed(self):
        """The gains are moved to the real games' mean, so both methods meet the same lead."""

        def hands(pairs):
            return mean(sum(game.hands for game in games) for games, _ in pairs)

        gains, _ = self.samples.gains_and_scores()
        real = tally(game for games, _ in self.by_pairs for game in games).score
        gains = gains - gains.mean() + real - 0.5
        new = mean(pairs for _, pairs in self.runs_by_hands(gains)) * hands(self.by_hands)
        old = self.pairs_by_pairs() * hands(self.by_pairs)
        return f"{new:,.0f} | {old:,.0f} | 1/{old / new:.1f}"

    def elos(self):
        real = tally(game for games, _ in self.by_pairs for game in games).elo_difference()
        both = self.samples.estimate()[:2], real[:2]
        return " | ".join(f"{elo:+.0f} ± {elo - low:.0f}" for elo, low in both)

    def errors(self):
        """The gains are moved so that their mean is each hypothesis in turn."""
        gains, _ = self.samples.gains_and_scores()
        wrong = {0: Verdict.STRONGER, 1 / (1 + 10 ** (-20 / 400)) - 0.5: Verdict.NOT_STRONGER}
        gains = gains - gains.mean()
        rates = (
            mean(said is verdict for said, _ in self.runs_by_hands(gains + lead, 5 * RUNS))
            for lead, verdict in wrong.items()
        )
        return " | ".join(f"{rate:.1%}" for rate in rates)

    def points(self):
        return mean(game.margin for games, _ in self.by_pairs for game in games)


if __name__ == "__main__":
    kept = Path(sys.argv[1])
    kept.mkdir(exist_ok=True)
    print("| Case | Elo by hands | Real | Points a game | Hands | By pairs | Share | Errors | |")
    for name in sys.argv[2:] or CASES:
        case = Case(*(recorded(kept, name, method) for method in Method))
        cells = name, case.elos(), f"{case.points():+.0f}", case.hands_needed(), case.errors()
        print(f"| {' | '.join(cells)} |", flush=True)
