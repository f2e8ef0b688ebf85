"""Ladders of bots whose true ratings are known. Run it for the table in docs/ratings.md."""

from collections import Counter, defaultdict
from statistics import NormalDist

import numpy as np

from spades_arena.pairings import ladder as pairing
from spades_arena.ratings.fit import fit
from spades_arena.ratings.placings import place
from spades_arena.ratings.tallies import ANCHOR_ELO, Tally, win_chance

ANCHOR = 0
REACH = 400
DRAWS = 0.02
CORRELATIONS = (-0.7, 0.0, 0.5)
"""Of the luck in a pair's two games. Changing sides makes it negative between real bots."""


class League:
    def __init__(self, rng, size, correlation, reach=REACH):
        self.rng, self.correlation = rng, correlation
        self.truth = ANCHOR_ELO + np.append(0, rng.uniform(-reach, reach, size - 1))
        self.totals = defaultdict(Tally)
        self.games_against = [Counter() for _ in range(size)]

    def play(self, first, second, pairs):
        """Each game by itself follows the Elo curve exactly, whatever the correlation."""
        first, second = sorted((first, second))
        chance = win_chance(self.truth[first] - self.truth[second])
        drawn = DRAWS * 2 * chance * (1 - chance)
        luck, other = self.rng.standard_normal((2, pairs))
        luck = np.array([luck, self.correlation * luck + (1 - self.correlation**2) ** 0.5 * other])
        halves = sum(luck < NormalDist().inv_cdf(chance + band) for band in (-drawn, drawn))
        losses, draws, wins = np.bincount(halves.ravel(), minlength=3)
        samples = tuple(np.bincount(halves.sum(axis=0), minlength=5))
        self.totals[first, second] += Tally(wins, draws, losses, samples)
        self.games_against[first][second] += 2 * pairs
        self.games_against[second][first] += 2 * pairs

    @property
    def games(self):
        return {bot: against.total() for bot, against in enumerate(self.games_against)}

    def fit(self):
        rows = [(*bots, t.wins, t.draws, t.losses, *t.samples) for bots, t in self.totals.items()]
        return fit(range(len(self.truth)), rows, ANCHOR)

    def placings(self):
        return place(self.fit(), range(len(self.truth)), self.games)

    def round_robin(self, pairs):
        for first in range(len(self.truth)):
            for second in range(first):
                self.play(first, second, pairs)
        return self

    def at_random(self, matches, pairs):
        for _ in range(matches):
            self.play(*self.rng.choice(len(self.truth), 2, replace=False), pairs)
        return self

    def until_settled(self, seconds_per_game=0.1):
        """With the real matchmaker, which looks at the results as they come."""
        while True:
            fitted, games = self.fit(), self.games
            placings = place(fitted, games, games)
            bots = [
                pairing.Contender(
                    *(n, n, False, n == ANCHOR, fitted.elo[n], fitted.margins[n], games[n], 0),
                    *(placing.provisional, placing.settled, seconds_per_game if games[n] else None),
                )
                for n, placing in placings.items()
            ]
            subject = pairing.choose_subject(bots, games)
            if subject is None:
                return self
            opponent = pairing.choose_opponent(subject, bots, self.games_against[subject.id])
            self.play(subject.id, opponent.id, pairing.choose_pairs(subject, opponent))

    def covered(self):
        fitted = self.fit()
        return (np.abs(fitted.elo - self.truth) <= fitted.margins)[1:]


SCHEDULES = {
    "2 bots, 20 pairs": (2, lambda league: league.round_robin(20)),
    "2 bots, 200 pairs": (2, lambda league: league.round_robin(200)),
    "8 bots, all against all, 5 pairs": (8, lambda league: league.round_robin(5)),
    "8 bots, all against all, 100 pairs": (8, lambda league: league.round_robin(100)),
    "20 bots, 400 random matches of 1 pair": (20, lambda league: league.at_random(400, 1)),
    "8 bots, the matchmaker until it rests": (8, League.until_settled),
}


def coverage(schedule, correlation, intervals=10_000, seed=1):
    """The share of intervals that hold the truth."""
    rng, (size, play) = np.random.default_rng(seed), SCHEDULES[schedule]
    ladders = intervals // (size - 1)
    return np.mean([play(League(rng, size, correlation)).covered() for _ in range(ladders)])


if __name__ == "__main__":
    for name in SCHEDULES:
        shares = (coverage(name, correlation) for correlation in CORRELATIONS)
        print(f"| {name} |", *(f"{share:.1%} |" for share in shares), flush=True)
