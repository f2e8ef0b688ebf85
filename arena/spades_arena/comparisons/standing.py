"""Counting pairs towards a verdict."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final

from ..ratings.tallies import Tally
from ..referee.outcomes import GameOutcome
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

    Lopsided games end soonest, so counting pairs as they finish would bias the test.
    """

    def __init__(self, test: Sprt) -> None:
        self.standing = Standing(test)
        self.games: list[GameOutcome] = []
        self._early: dict[int, tuple[Sequence[GameOutcome], Sequence[Swing]]] = {}
        self._offenders: dict[int, Team] = {}

    def add(self, pair: int, games: Sequence[GameOutcome], lost_deals: Sequence[Swing]) -> None:
        self._early[pair] = games, lost_deals
        while self.standing.verdict is Verdict.UNDECIDED and self.standing.pairs + 1 in self._early:
            self._count(*self._early.pop(self.standing.pairs + 1))

    def _count(self, games: Sequence[GameOutcome], lost_deals: Sequence[Swing]) -> None:
        before = self.standing
        incidents: dict[int, Team] = {
            game.incident: "b" if game.winner == "a" else "a"
            for game in games
            if game.incident is not None
        }
        samples = [0] * 5
        # One crash costs every game in progress, but it is one piece of evidence.
        if not incidents.keys() & self._offenders.keys():
            samples[sum(game.half_points for game in games)] = 1
        self._offenders |= incidents
        won = Counter(game.winner for game in games)
        tally = before.tally + Tally(won["a"], won[None], won["b"], tuple(samples))

        verdict, disqualified = before.test.verdict(tally.samples), None
        for team, faults in Counter(self._offenders.values()).most_common(1):
            if faults >= FATAL_FAULTS:
                disqualified = team
                verdict = Verdict.NOT_STRONGER if team == "a" else Verdict.STRONGER
        worst = sorted((*before.worst_deals, *lost_deals), key=lambda swing: swing.points)
        self.games += games
        self.standing = replace(
            before,
            pairs=before.pairs + 1,
            tally=tally,
            verdict=verdict,
            disqualified=disqualified,
            worst_deals=tuple(worst[:WORST_DEALS]),
        )
