"""The sequential test on made-up pairs. As a module, it prints docs/verdicts.md's error rates."""

import random
from collections import Counter
from statistics import mean

import numpy as np

from spades_arena.stats.evidence import evidence_from
from spades_arena.stats.sprt import Sprt, Verdict
from spades_arena.stats.tallies import win_chance
from spades_arena.workbench.comparisons.comparison import MAX_PAIRS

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


def sometimes(rng, chance, sizes):
    return (rng.random(MAX_PAIRS) < chance) * sizes


def either_way(rng, chance, size):
    return sometimes(rng, chance, rng.laplace(0, size, MAX_PAIRS).clip(-0.5, 0.5))


def forfeits(rng, lead):
    """At either table of a pair, from any chance of winning."""
    return sum(sometimes(rng, 2 * lead, rng.random(MAX_PAIRS) / 2) for _ in range(2))


# For each kind of change, its gains in each pair at a given lead.
GAINS = {
    "Unrelated bots": lambda rng, lead: rng.normal(lead, 0.2, MAX_PAIRS),
    "A changed copy": lambda rng, lead: either_way(rng, 0.9, 0.08) + lead,
    "A change that seldom matters": (
        lambda rng, lead: either_way(rng, 0.1, 0.1) + forfeits(rng, lead)
    ),
    "Small gains, rare disasters": (
        lambda rng, lead: lead + 0.02 - sometimes(rng, 0.08, rng.random(MAX_PAIRS) / 2)
    ),
    "A change to the last hand": (
        lambda rng, lead: sometimes(rng, 0.04 + 2 * lead, 0.5) - sometimes(rng, 0.04, 0.5)
    ),
    "Identical, or one forfeits now and then": forfeits,
    "Identical, or one turns a lost game now and then": (
        lambda rng, lead: sometimes(rng, 2 * lead, 0.5)
    ),
    "Small losses, and a lost game turned now and then": (
        lambda rng, lead: sometimes(rng, 0.04 + 2 * lead, 0.5) + rng.normal(-0.02, 0.02, MAX_PAIRS)
    ),
}


def run_on_gains(test, gains):
    """The verdict, and the pairs that it took. None comes before 16, as in a real comparison."""
    leads = win_chance(test.elo0) - 0.5, win_chance(test.elo1) - 0.5
    for pairs in range(16, len(gains) + 1):
        verdict = test.verdict_on(evidence_from(gains[:pairs], leads))
        if verdict is not Verdict.UNDECIDED:
            break
    return verdict, pairs


def simulate_gains(test, name, elo, runs):
    rng, draw = np.random.default_rng(round(abs(elo))), GAINS[name]
    ends = [run_on_gains(test, draw(rng, win_chance(elo) - 0.5)) for _ in range(runs)]
    verdicts = Counter(verdict for verdict, _ in ends)
    return {verdict: verdicts[verdict] / runs for verdict in Verdict}, mean(n for _, n in ends)


if __name__ == "__main__":
    for name in SHAPES:
        print(table_row(name), flush=True)
    for name in GAINS:
        level, ahead = (simulate_gains(Sprt(), name, elo, 2000)[0] for elo in (0, 20))
        print(f"{name}: {level[Verdict.STRONGER]:.1%}, {ahead[Verdict.NOT_STRONGER]:.1%}")
