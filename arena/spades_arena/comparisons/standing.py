"""Counting pairs towards a verdict."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from ..ratings.tallies import Tally
from ..referee.outcomes import GameOutcome, tally
from ..referee.referee import FATAL_FAULTS
from ..replays.swings import Swing
from ..teams import Team
from .sprt import Sprt, Verdict

WORST_DEALS: Final = 5


@dataclass(frozen=True)
class Standing:
    """What is known after some pairs. The new bot is team a."""

    test: Sprt
    pairs: int = 0
    tally: Tally = Tally()  # noqa: RUF009 - It is frozen.
    verdict: Verdict = Verdict.UNDECIDED
    disqualified: Team | None = None
    """The team whose third crash, timeout or protocol fault ended the test, as it would a match."""
    worst_deals: tuple[Swing, ...] = ()

    @property
    def evidence(self) -> float:
        return self.test.evidence(self.tally.samples)


class Scorer:
    """Counts pairs in the order of their numbers, whatever the order in which they are added.

    Lopsided games end soonest, so counting pairs as they finish would bias the test. The pairs that
    one crash hit are one sample, so the evidence is not judged until the last of them is counted.
    """

    def __init__(self, test: Sprt) -> None:
        self.standing = Standing(test)
        self.games: list[GameOutcome] = []
        self._early: dict[int, tuple[Sequence[GameOutcome], Sequence[Swing], int]] = {}
        self._offenders: dict[int, Team] = {}
        # The pairs that nothing still to come can change, so that each is tallied only once.
        self._settled = Tally()
        self._last_pair_hit = 0

    def add(
        self,
        pair: int,
        games: Sequence[GameOutcome],
        lost_deals: Sequence[Swing],
        last_pair_hit: int = 0,
    ) -> None:
        self._early[pair] = games, lost_deals, last_pair_hit
        while self.standing.verdict is Verdict.UNDECIDED and self.standing.pairs + 1 in self._early:
            self._count(*self._early.pop(self.standing.pairs + 1))

    def _count(
        self, games: Sequence[GameOutcome], lost_deals: Sequence[Swing], last_pair_hit: int
    ) -> None:
        before, pairs = self.standing, self.standing.pairs + 1
        self.games += games
        self._last_pair_hit = max(self._last_pair_hit, last_pair_hit)
        so_far = self._settled + tally(self.games[self._settled.games :])
        verdict = Verdict.UNDECIDED
        if pairs >= self._last_pair_hit:
            self._settled, verdict = so_far, before.test.verdict(so_far.samples)
        if disqualified := self._disqualified_by(games):
            verdict = Verdict.NOT_STRONGER if disqualified == "a" else Verdict.STRONGER
        worst = sorted((*before.worst_deals, *lost_deals), key=lambda swing: swing.points)
        self.standing = Standing(
            before.test, pairs, so_far, verdict, disqualified, tuple(worst[:WORST_DEALS])
        )

    def _disqualified_by(self, games: Sequence[GameOutcome]) -> Team | None:
        for game in games:
            if game.incident is not None:
                self._offenders[game.incident] = "b" if game.winner == "a" else "a"
        faults = Counter(self._offenders.values())
        return next((team for team, n in faults.most_common(1) if n >= FATAL_FAULTS), None)
