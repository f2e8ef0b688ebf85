"""Ladders of bots whose true ratings are known. Run it for the table in docs/ratings.md."""

import sys
from collections import Counter, defaultdict
from statistics import NormalDist

import numpy as np

from spades_arena.stats.pairings import drawn
from spades_arena.stats.pairings import ladder as pairing
from spades_arena.stats.ratings.drawn_fit import Lineups, fit_drawn, fit_lineups
from spades_arena.stats.ratings.fit import fit
from spades_arena.stats.ratings.partnerships import MixedMatch
from spades_arena.stats.ratings.placings import place
from spades_arena.stats.ratings.table_totals import totals_of
from spades_arena.stats.tallies import ANCHOR_ELO, Tally, win_chance

ANCHOR = 0
REACH = 400
DRAWS = 0.02
CRASHERS = 0.25
"""With crashes, this share of the bots forfeits 5 to 20% of games, singly or by a crash."""
QUADRATURE = np.polynomial.legendre.leggauss(2)
CORRELATIONS = (-0.7, 0.0, 0.5)
"""Of the luck in a pair's two games. Changing sides makes it negative between real bots."""


class League:
    def __init__(self, rng, size, correlation, reach=REACH, crashes=False):
        self.rng, self.correlation = rng, correlation
        self.truth = ANCHOR_ELO + np.append(0, rng.uniform(-reach, reach, size - 1))
        self.faults = (
            rng.uniform(0.05, 0.2, size) * (rng.random(size) < CRASHERS) if crashes else None
        )
        self.dies = rng.random(size) < 0.5 if crashes else None
        if crashes:
            self.faults[ANCHOR] = 0
        self.totals = defaultdict(Tally)
        self.games_against = [Counter() for _ in range(size)]

    def halves(self, chance, luck):
        """Each game by itself follows the Elo curve exactly, whatever the correlation."""
        drawn = DRAWS * 2 * chance * (1 - chance)
        return sum(luck < NormalDist().inv_cdf(chance + band) for band in (-drawn, drawn))

    def luck(self, pairs):
        luck, other = self.rng.standard_normal((2, pairs))
        return np.array([luck, self.correlation * luck + (1 - self.correlation**2) ** 0.5 * other])

    def culprits(self, bots, pairs):
        """For each game, the place in `bots` of the one that forfeits it, or -1.

        A bot that dies takes with it all the games of that half of the match.
        """
        found = np.full((2, pairs), -1)
        for at in self.rng.permutation(len(bots)) if self.faults is not None else ():
            if not self.faults[bots[at]]:
                continue
            draws = self.rng.random((2, 1 if self.dies[bots[at]] else pairs))
            found = np.where((found < 0) & (draws < self.faults[bots[at]]), at, found)
        return found

    def shares_forfeited(self, bots):
        """By each bot. Of several that would forfeit one game, any may be the first."""
        rates, (when, weights) = self.faults[list(bots)], QUADRATURE
        unspoilt = 1 - np.outer((when + 1) / 2, rates)
        return rates * (weights / 2 @ (unspoilt.prod(axis=1, keepdims=True) / unspoilt))

    def play(self, first, second, pairs):
        first, second = bots = sorted((first, second))
        halves = self.halves(win_chance(self.truth[first] - self.truth[second]), self.luck(pairs))
        culprits = self.culprits(bots, pairs)
        halves = np.where(culprits < 0, halves, 2 * culprits)
        losses, draws, wins = np.bincount(halves.ravel(), minlength=3)
        scores = halves.sum(axis=0)
        if (culprits < 0).all():
            tally = Tally(wins, draws, losses, tuple(np.bincount(scores, minlength=5)))
        else:
            deaths = [
                [half for half, place in enumerate(pair) if place >= 0 and self.dies[bots[place]]]
                for pair in culprits.T
            ]
            hit = zip(scores.tolist(), deaths, strict=True)
            tally = Tally.of_pairs(hit, wins=wins, draws=draws, losses=losses)
        self.totals[first, second] += tally
        self.games_against[first][second] += 2 * pairs
        self.games_against[second][first] += 2 * pairs

    def true_ratings(self):
        """Forfeits follow no Elo curve, so the truth is what this schedule would show at length."""
        if self.faults is None:
            return self.truth
        rows = []
        for bots, tally in self.totals.items():
            forfeited, games = self.shares_forfeited(bots), tally.games * 10**6
            chance = win_chance(self.truth[bots[0]] - self.truth[bots[1]])
            wins = round(games * (forfeited[1] + (1 - forfeited.sum()) * chance))
            rows.append((*bots, wins, 0, games - wins, 0, 0, 1, 0, 0))
        return fit(range(len(self.truth)), rows, ANCHOR).elo

    @property
    def games(self):
        return {bot: against.total() for bot, against in enumerate(self.games_against)}

    def fit(self):
        rows = [(*bots, t.wins, t.draws, t.losses, *t.samples) for bots, t in self.totals.items()]
        return fit(range(len(self.truth)), rows, ANCHOR)

    def placings(self, playing=None, fitted=None):
        return place(fitted or self.fit(), playing or range(len(self.truth)), self.games)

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
                    *(placing.provisional, placing.settled, seconds_per_game),
                )
                for n, placing in placings.items()
            ]
            subject = pairing.choose_newcomer(bots, {}) or pairing.choose_subject(bots, games)
            if subject is None:
                return self
            opponent = pairing.choose_opponent(subject, bots, self.games_against[subject.id])
            self.play(subject.id, opponent.id, pairing.choose_pairs(subject, opponent))

    def covered(self):
        fitted = self.fit()
        return (np.abs(fitted.elo - self.true_ratings()) <= fitted.margins)[1:]


class DrawnLeague(League):
    """Half of a deal's luck is the same for all three partnerships."""

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.matches = []

    def play_table(self, table, pairs):
        shared, number = self.luck(pairs), len(self.matches)
        for teams in drawn.partnerships(table):
            bots = (*teams["a"], *teams["b"])
            halves = self.halves(self.chance(bots), (shared + self.luck(pairs)) / 2**0.5)
            culprits = self.culprits(bots, pairs)
            games = [
                self.game(bots, half_points, place)
                for half_points, place in zip(halves.T.flat, culprits.T.flat, strict=True)
            ]
            self.matches.append(MixedMatch(number, bots, games))

    def chance(self, bots):
        return win_chance(self.truth[list(bots)] @ [0.5, 0.5, -0.5, -0.5])

    def game(self, bots, half_points, place):
        if place < 0:
            return {"winner": ("b", None, "a")[half_points], "fault": None}
        fault = {"kind": "crash" if self.dies[bots[place]] else "error", "seat": "NS"[place % 2]}
        return {"winner": "ba"[place // 2], "fault": fault}

    def fit(self):
        return fit_drawn(range(len(self.truth)), totals_of(self.matches), ANCHOR)

    def true_ratings(self):
        if self.faults is None:
            return self.truth
        ids = tuple(range(len(self.truth)))
        at_length = Lineups(ids, totals_of(self.matches))
        for row, bots in enumerate(at_length.bots):
            forfeited = self.shares_forfeited(bots)
            games = (at_length.played[row] + at_length.forfeits[row].sum()) * 10**6
            at_length.forfeits[row] = games * forfeited
            at_length.played[row] = games * (1 - forfeited.sum())
            at_length.points[row] = at_length.played[row] * self.chance(bots)
        return fit_lineups(ids, at_length, ANCHOR).elo

    def at_random(self, tables, pairs):
        for _ in range(tables):
            self.play_table(self.rng.choice(len(self.truth), 4, replace=False).tolist(), pairs)
        return self


SCHEDULES = {
    "2 bots, 20 pairs": (2, lambda league: league.round_robin(20)),
    "2 bots, 200 pairs": (2, lambda league: league.round_robin(200)),
    "8 bots, all against all, 5 pairs": (8, lambda league: league.round_robin(5)),
    "8 bots, all against all, 100 pairs": (8, lambda league: league.round_robin(100)),
    "20 bots, 400 random matches of 1 pair": (20, lambda league: league.at_random(400, 1)),
    "8 bots, the matchmaker until it rests": (8, League.until_settled),
}


CRASHING = {"8 bots, 100 random matches of 2 pairs": (8, lambda league: league.at_random(100, 2))}
DRAWN = {
    "4 bots, 10 tables of 5 pairs": (4, lambda league: league.at_random(10, 5)),
    "8 bots, 50 random tables of 1 pair": (8, lambda league: league.at_random(50, 1)),
}
FEWER_INTERVALS = 3000
KINDS = {
    "chosen": (League, SCHEDULES, False),
    "chosen, with crashes": (League, CRASHING, True),
    "drawn": (DrawnLeague, DRAWN, False),
    "drawn, with crashes": (DrawnLeague, DRAWN, True),
}


def coverage(schedule, correlation, intervals=10_000, seed=1, kind="chosen"):
    """The share of intervals that hold the truth."""
    make, schedules, crashes = KINDS[kind]
    rng, (size, play) = np.random.default_rng(seed), schedules[schedule]
    leagues = (
        make(rng, size, correlation, crashes=crashes) for _ in range(intervals // (size - 1))
    )
    return np.mean([play(league).covered() for league in leagues])


if __name__ == "__main__":
    for kind in sys.argv[1:] or KINDS:
        intervals = 10_000 if kind == "chosen" else FEWER_INTERVALS
        for name in KINDS[kind][1]:
            shares = (coverage(name, each, intervals, kind=kind) for each in CORRELATIONS)
            print(f"| {kind} | {name} |", *(f"{share:.1%} |" for share in shares), flush=True)
