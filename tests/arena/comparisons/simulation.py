"""The sequential test on made-up pairs. Run as a module, it prints docs/workbench.md's table."""

import random
from collections import Counter
from statistics import mean

from spades_arena.comparisons.comparison import MAX_PAIRS
from spades_arena.comparisons.sprt import Sprt, Verdict
from spades_arena.ratings.tallies import win_chance

# The chances of the five outcomes, from both games lost to both won, between level bots.
SHAPES = {
    "Unrelated bots": (0.25, 0, 0.5, 0, 0.25),
    "A changed copy": (0.1, 0, 0.8, 0, 0.1),
    "Many drawn games": (0.1, 0.2, 0.4, 0.2, 0.1),
    "A change that seldom matters": (0.01, 0, 0.98, 0, 0.01),
    "Small gains, rare disasters": (0.02, 0, 0.94, 0.04, 0),
    "Identical deterministic bots": (0, 0, 1, 0, 0),
}


def with_lead(shape, elo):
    """Level pairs become won ones, or lost ones, until the mean is that of the lead."""
    chances, moved = list(shape), 2 * win_chance(elo) - 1
    chances[2] -= abs(moved)
    chances[4 if moved > 0 else 0] += abs(moved)
    return chances


def simulate(test, shape, elo, runs):
    """The share of each verdict, and the mean number of pairs."""
    rng, chances = random.Random(f"{shape} {elo}"), with_lead(shape, elo)
    verdicts, lengths = Counter(), []
    for _ in range(runs):
        samples, verdict = [0] * 5, Verdict.UNDECIDED
        while verdict is Verdict.UNDECIDED and sum(samples) < MAX_PAIRS:
            samples[rng.choices(range(5), chances)[0]] += 1
            verdict = test.verdict(samples)
        verdicts[verdict] += 1
        lengths.append(sum(samples))
    return {verdict: verdicts[verdict] / runs for verdict in Verdict}, mean(lengths)


def table_row(name, runs=2000):
    test, shape = Sprt(), SHAPES[name]
    level, level_pairs = simulate(test, shape, test.elo0, runs)
    ahead, ahead_pairs = simulate(test, shape, test.elo1, runs)
    undecided = (level[Verdict.UNDECIDED] + ahead[Verdict.UNDECIDED]) / 2
    return (
        f"| {name} | {shape[2]:.0%} | {level[Verdict.STRONGER]:.1%} | {level_pairs:,.0f} "
        f"| {ahead[Verdict.NOT_STRONGER]:.1%} | {ahead_pairs:,.0f} | {undecided:.1%} |"
    )


if __name__ == "__main__":
    for name in SHAPES:
        print(table_row(name), flush=True)
