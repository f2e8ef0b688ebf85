"""A class that hands in its bots within a minute: `python -m benchmarks.class_simulation`.

The matchmaker and the fit are the real ones. The games are drawn by chance, and the workers' time
is worked out from the costs below, which `python -m benchmarks.rank class` measures and checks.
"""

import heapq
from collections import Counter, defaultdict
from dataclasses import dataclass
from statistics import fmean, median

import numpy as np

from spades_arena.stats.pairings import ladder as pairing

from .coverage import ANCHOR, League

PACES_MS = (0, 0, 0, 0, 0, 0, 0, 1, 1, 4)
"""The extra CPU time that each of ten bots takes for a decision."""
HOUSE = {"textbook": (1500, 0), "random": (570, 0), "novice": (1170, 0), "search": (1960, 14)}
HOUSE |= {"champion": (2150, 12)}
DECISIONS_A_GAME, DECISIONS_TO_VALIDATE = 255, 500
ARRIVING_SECONDS = 60


@dataclass(frozen=True)
class Costs:
    """Seconds of a worker."""

    start: float = 1.5
    validation: float = 1.7
    game: float = 0.04
    """Between two bots as quick as `house/textbook`."""
    rechecks: float = 1.15
    """What they multiply the games' time by."""


class Class:
    def __init__(self, rng, students, costs, workers=2):
        """Each student is a strength and a pace. The house's bots come before them."""
        everyone = [*HOUSE.values(), *students]
        self.league, self.costs, self.workers = League(rng, len(everyone), -0.5), costs, workers
        self.league.truth = np.array([elo for elo, _ in everyone], dtype=float)
        self.paces = [pace / 1000 for _, pace in everyone]
        self.students = range(len(HOUSE), len(everyone))
        self.uploads = sorted((rng.uniform(0, ARRIVING_SECONDS), n) for n in self.students)
        self.arrived = {student: at for at, student in self.uploads}
        self.entered, self.known_pace = set(range(len(HOUSE))), {}
        self.queue, self.running, self.made = [], [], []
        self.now, self.spent, self.ranked = 0.0, Counter(), {}
        self.refit()

    def refit(self):
        self.fitted, self.games = self.league.fit(), self.league.games
        self.placings = self.league.placings(self.entered, self.fitted)
        for student in self.entered.intersection(self.students) - self.ranked.keys():
            if not self.placings[student].provisional:
                self.ranked[student] = self.now - self.arrived[student]

    def contenders(self):
        pending = Counter()
        for _, first, second, pairs in [*self.queue, *(job for *_, job in self.running if job)]:
            pending.update({first: 2 * pairs, second: 2 * pairs})
        return [
            pairing.Contender(
                *(n, n if n in self.students else 0, n not in self.students, n == ANCHOR),
                *(self.fitted.elo[n], self.fitted.margins[n], self.games[n], pending[n]),
                *(placing.provisional, placing.settled, self.known_pace.get(n)),
            )
            for n, placing in self.placings.items()
        ]

    def seconds_of_play(self, first, second, pairs):
        thinking = DECISIONS_A_GAME * (self.paces[first] + self.paces[second])
        return 2 * pairs * (self.costs.game + thinking) * self.costs.rechecks

    def used(self, least_priority):
        used = defaultdict(float)
        for at, priority, owner, seconds in self.made:
            used[owner] += seconds * (at > self.now - 600 and priority >= least_priority)
        return used

    def supply(self):
        for priority, choose in ((1, pairing.choose_newcomer), (0, pairing.choose_subject)):
            jobs = [*self.queue, *(job for *_, job in self.running if job)]
            for _ in range(self.workers + 1 - sum(job[0] >= priority for job in jobs)):
                bots = self.contenders()
                if subject := choose(bots, self.used(priority)):
                    met = self.league.games_against[subject.id]
                    opponent = pairing.choose_opponent(subject, bots, met)
                    self.add(priority, subject, opponent, pairing.choose_pairs(subject, opponent))

    def add(self, priority, subject, opponent, pairs):
        self.queue.append((priority, subject.id, opponent.id, pairs))
        self.queue.sort(key=lambda job: -job[0])
        seconds = self.costs.start + self.seconds_of_play(subject.id, opponent.id, pairs)
        self.made.append((self.now, priority, subject.owner, seconds))

    def begin_jobs(self):
        """Uploads go first. The house's matches give way to them, so none is begun beside them."""
        while len(self.running) < self.workers:
            if self.uploads and (self.uploads[0][0] <= self.now or not self.ranked):
                at, student = self.uploads.pop(0)
                seconds = self.costs.validation + DECISIONS_TO_VALIDATE * self.paces[student]
                self.spent["validation"] += seconds
                heapq.heappush(self.running, (max(at, self.now) + seconds, student, None))
            elif self.queue:
                job = self.queue.pop(0)
                play = self.seconds_of_play(*job[1:])
                self.spent.update(start=self.costs.start, play=play, matches=1)
                heapq.heappush(
                    self.running, (self.now + self.costs.start + play, -len(self.made), job)
                )
            else:
                return

    def until_ranked(self):
        while len(self.ranked) < len(self.students):
            self.supply()
            self.begin_jobs()
            self.now, student, job = heapq.heappop(self.running)
            if job:
                self.league.play(*job[1:])
            else:
                self.entered.add(student)
            for bot in job[1:3] if job else [student]:
                self.known_pace[bot] = self.costs.game / 4 + DECISIONS_A_GAME * self.paces[bot]
            self.refit()
        return self

    def covered(self):
        return self.league.covered()[len(HOUSE) - 1 :]


def report(classes):
    spent = sum((each.spent for each in classes), Counter())
    matches, mean = spent["start"] + spent["play"], lambda name: spent[name] / len(classes)
    print(
        f"All are ranked after {fmean(each.now * each.workers for each in classes):,.0f} s of "
        f"worker time, in {mean('matches'):.0f} matches. {spent['play'] / matches:.0%} of the "
        f"matches' time is play, and validations take {mean('validation'):.0f} s. The median "
        f"wait is {fmean(median(each.ranked.values()) for each in classes):.0f} s. "
        f"{np.mean([each.covered() for each in classes]):.1%} of the intervals hold the truth."
    )


def simulate(kind=Class, size=120, runs=20, costs=None):
    rng = np.random.default_rng(1)
    paces = [PACES_MS[n % len(PACES_MS)] for n in range(size)]
    drawn = (zip(rng.normal(1350, 250, size), paces, strict=True) for _ in range(runs))
    return [kind(rng, students, costs or Costs()).until_ranked() for students in drawn]


if __name__ == "__main__":
    report(simulate())
