"""Counting pairs towards a verdict."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import TYPE_CHECKING, Final

from spades_arena.errors import ArenaError
from spades_arena.playing.referee.outcomes import GameOutcome, tally
from spades_arena.playing.referee.referee import FATAL_FAULTS
from spades_arena.playing.referee.settings import MAX_PAIRS
from spades_arena.stats.sprt import Sprt, Verdict
from spades_arena.stats.tallies import Tally
from spades_arena.teams import Team, team_name
from spades_engine import Rules

from .pairs import PlayedPair
from .plan import Method, Plan
from .result import Standing

if TYPE_CHECKING:
    from .samples import Samples

WORST_DEALS: Final = 5


class PairCounter:
    """Counts pairs in the order of their numbers, whatever the order in which they are added.

    Lopsided games end soonest, so counting pairs as they finish would bias the test. The pairs that
    one crash hit are one sample, so the evidence is not judged until the last of them is counted.
    With `stops` off, only a disqualification gives a verdict.
    """

    def __init__(self, plan: Plan, rules: Rules, test: Sprt, *, stops: bool = True) -> None:
        self.standing = Standing(test, plan.method)
        self.games: list[list[GameOutcome]] = [[] for _ in range(2 * len(plan.field) or 1)]
        """Of each match."""
        self._plan, self._stops = plan, stops
        self._samples: Samples | None = None
        if plan.field or plan.method is Method.HANDS:
            from . import samples as samples  # Pairs of whole games need no numpy.

            self._samples = samples.Samples(plan, rules, test)
        self._early: dict[int, PlayedPair] = {}
        self._offenders: dict[tuple[int, int], Team | int] = {}
        # The pairs that nothing still to come can change, so that each is tallied only once.
        self._settled, self._settled_games = Tally(), 0
        self._last_pair_hit = 0
        self._fewest = self._samples.pairs_to_come(0.0) if self._samples else 0

    def add(self, pair: PlayedPair) -> None:
        self._early[pair.number] = replace(pair, lines=(), usage=())
        while self.standing.verdict is Verdict.UNDECIDED and self.standing.pairs + 1 in self._early:
            self._count(self._early.pop(self.standing.pairs + 1))

    def horizon(self, at_once: int) -> int:
        """The last pair that is worth starting, since those in play at the verdict are wasted."""
        if self._samples is None or not self._stops:
            return MAX_PAIRS
        counted = self.standing.pairs
        to_come = self._samples.pairs_to_come(self.standing.evidence)
        if counted < self._fewest:
            return max(self._fewest, counted + to_come)
        return counted + max(to_come, at_once)

    def doubt(self) -> str:
        return self._samples.doubt() if self._samples and not self.standing.disqualified else ""

    def final_standing(self) -> Standing:
        if self._samples is None or not self.standing.pairs:
            return self.standing
        return replace(
            self.standing, sources=self._samples.sources(), opponents=self._samples.opponents()
        )

    def _count(self, pair: PlayedPair) -> None:
        before, samples = self.standing, self._samples
        for place, game in enumerate(pair.games):
            self.games[place // 2].append(game)
        self._last_pair_hit = max(self._last_pair_hit, pair.last_pair_hit)
        follows = before.method is Method.HANDS and not self._plan.field
        unsettled = (games[self._settled_games :] for games in self.games[::2])
        so_far = sum((tally(games, firsts_only=follows) for games in unsettled), self._settled)
        if samples is None:
            evidence, elo = before.test.evidence(so_far.samples), so_far.elo_difference()
        else:
            samples.add(pair)
            evidence, elo = samples.evidence(), samples.estimate()[:3]
        verdict = Verdict.UNDECIDED
        if pair.number >= self._last_pair_hit:
            self._settled, self._settled_games = so_far, 2 * pair.number
            if self._stops and (samples is None or samples.is_ready):
                verdict = before.test.verdict_on(evidence)
        if disqualified := self._disqualified_by(pair):
            verdict = Verdict.NOT_STRONGER if disqualified == "a" else Verdict.STRONGER
        worst = sorted((*before.worst_deals, *pair.lost_deals), key=lambda swing: swing.points)
        self.standing = Standing(
            *(before.test, before.method, pair.number, so_far, verdict, evidence, elo),
            *(disqualified, tuple(worst[:WORST_DEALS])),
        )

    def _disqualified_by(self, pair: PlayedPair) -> Team | None:
        for place, game in enumerate(pair.games):
            if game.incident is not None:
                self._offenders[place // 2, game.incident] = self._loser(place // 2, game)
        for culprit, faults in Counter(self._offenders.values()).most_common(1):
            if faults >= FATAL_FAULTS and isinstance(culprit, int):
                first, second = self._plan.field[culprit]
                raise ArenaError(
                    f"{team_name((first.label, second.label))} crashed, timed out or broke the "
                    "protocol three times, so it measures nothing. Take it out of the field."
                )
            if faults >= FATAL_FAULTS and not isinstance(culprit, int):
                return culprit
        return None

    def _loser(self, match: int, game: GameOutcome) -> Team | int:
        """The new bot as team a, the old as b, or one of the field by its place."""
        if game.winner == "a":
            return match // 2 if self._plan.field else "b"
        return "b" if match % 2 else "a"
