"""The samples of a comparison by hands, or against a field.

A sample is how much more often the new bot won than it would have with no lead, in one pair
against one opponent.
"""

import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Final

import numpy as np

from spades_arena.judge.slots import Reals
from spades_arena.stats import estimates
from spades_arena.stats.evidence import evidence_from, reach_of
from spades_arena.stats.sprt import Sprt
from spades_arena.stats.tallies import Z_95, win_chance
from spades_engine import Rules

from .followed_games import FollowedGame, Source
from .gains import Gain, gains_of
from .pairs import PlayedPair
from .plan import Method, Plan
from .result import Opponent, Share, TellingHand
from .win_chances import WinChances

_FEWEST_SAMPLES: Final = 16
"""For a verdict by hands, whose chances of winning are learnt from those same hands."""
_DOUBT: Final = 3.3
"""Standard errors, which chance passes once in a thousand times."""


@dataclass
class _Sample:
    opponent: int
    followed: Sequence[FollowedGame]
    incidents: set[Hashable]
    score: float
    """The new bot's real one."""
    gain: float = 0.0
    parts: dict[Source, float] = field(default_factory=dict)
    hands: Sequence[Gain] = ()


class Samples:
    def __init__(self, plan: Plan, rules: Rules, test: Sprt) -> None:
        self._rules, self._test = rules, test
        self._opponents = len(plan.field)
        self._by_hands = plan.method is Method.HANDS
        self._samples: list[_Sample] = []
        self._groups: list[int] = []
        """Samples that one crash hit have the same number here, and count as one."""
        self._win_chances: list[WinChances] = []
        self._learn_at = 1

    def add(self, pair: PlayedPair) -> None:
        fresh = len(self._samples)
        for sample in self._samples_of(pair):
            self._join(sample)
        if not self._by_hands:
            return
        count = len(self._samples)
        if fresh < _FEWEST_SAMPLES <= count:
            fresh = self._learn_at = 0  # The first were weighed on what little was known then.
        if count >= self._learn_at:
            self._learn_at = 2 * count
            self._win_chances = [self._learn(each) for each in range(self._opponents or 1)]
        for place in range(fresh, count):
            self._weigh(self._samples[place], place)

    def _samples_of(self, pair: PlayedPair) -> Iterator[_Sample]:
        size = 4 if self._opponents else 2
        for opponent, first in enumerate(range(0, len(pair.games), size)):
            games = pair.games[first : first + size]
            hit_by = {(first + at - at % 2, game.incident) for at, game in enumerate(games)}
            incidents: set[Hashable] = {each for each in hit_by if each[1] is not None}
            points = [game.half_points / 2 for game in games]
            if not self._opponents:
                yield _Sample(0, pair.followed, incidents, points[0])
                continue
            new, old = sum(points[:2]) / 2, sum(points[2:]) / 2
            followed = pair.followed[2 * opponent : 2 * opponent + 2]
            yield _Sample(opponent, followed, incidents, new, new - old)

    def _join(self, sample: _Sample) -> None:
        group = len(self._samples)
        if sample.incidents:
            hit = zip(self._groups, self._samples, strict=True)
            linked = {number for number, other in hit if other.incidents & sample.incidents}
            self._groups = [group if number in linked else number for number in self._groups]
        self._samples.append(sample)
        self._groups.append(group)

    def _learn(self, opponent: int) -> WinChances:
        """Head to head, the table to beat is one whose teams change sides by the toss of a coin.

        That is half way between the two tables. Against a field it is the old bot's table.
        """
        steps = [
            step
            for sample in self._samples
            if sample.opponent == opponent and not sample.incidents
            for game in sample.followed
            for step in game.steps
        ]
        hands = [(step.score_line, step.second) for step in steps]
        if not self._opponents:
            hands += [(step.score_line, step.first) for step in steps]
        return WinChances(self._rules, hands, symmetric=not self._opponents)

    def _weigh(self, sample: _Sample, place: int) -> None:
        # Head to head there is one game, and half of each difference counts. Against a field
        # there are two, and their mean does.
        sample.parts, hands = dict.fromkeys(Source, 0.0), list[Gain]()
        for game in sample.followed:
            gains = gains_of(game, self._win_chances[sample.opponent], 2 * place + game.number % 2)
            hands += gains.hands
            sample.parts[Source.FORFEITS] += gains.unfollowed / len(sample.followed)
        for gain in hands:
            sample.parts[gain.source] += gain.chance / 2
        sample.gain, sample.hands = sum(sample.parts.values()), hands

    # What the samples say.

    def _merged(self, values: Sequence[float], opponent: int | None = None) -> Reals:
        kept = np.array([opponent in (None, sample.opponent) for sample in self._samples], bool)
        groups = np.array(self._groups, np.int64)[kept]
        sizes = np.bincount(groups)
        return np.bincount(groups, np.array(values)[kept])[sizes > 0] / sizes[sizes > 0]

    def gains_and_scores(self, opponent: int | None = None) -> tuple[Reals, Reals]:
        gains = self._merged([sample.gain for sample in self._samples], opponent)
        return gains, self._merged([sample.score for sample in self._samples], opponent)

    @property
    def is_ready(self) -> bool:
        return not self._by_hands or len(self._samples) >= _FEWEST_SAMPLES

    def estimate(self, opponent: int | None = None) -> estimates.Estimate:
        measure = estimates.against_a_field if self._opponents else estimates.head_to_head
        return measure(*self.gains_and_scores(opponent))

    def _leads(self) -> tuple[float, float]:
        """The mean sample under each hypothesis."""
        elos = self._test.elo0, self._test.elo1
        if not self._opponents:
            low, high = (win_chance(elo) - 0.5 for elo in elos)
            return low, high
        level = sum(estimates.levels(*self.gains_and_scores())) / 2
        low, high = (win_chance(level + elo / 2) - win_chance(level - elo / 2) for elo in elos)
        return low, high

    def evidence(self) -> float:
        return evidence_from(self.gains_and_scores()[0], self._leads())

    def pairs_to_come(self, evidence: float) -> int:
        """About half as many as are likely to be needed, and no fewer than must be."""
        (lower, upper), leads = self._test.bounds, self._leads()
        gap, gains = leads[1] - leads[0], self.gains_and_scores()[0]
        pace = -math.log1p(-min(gap / reach_of(leads), 0.99))
        if len(gains) >= _FEWEST_SAMPLES and gains.var():
            pace = min(pace, gap**2 / float(gains.var()))
        samples = min(evidence - lower, upper - evidence) / max(pace, 1e-9)
        return math.ceil(max(samples, _FEWEST_SAMPLES - len(gains)) / (self._opponents or 1))

    def doubt(self) -> str:
        """Why the hands of a head-to-head cannot be trusted to tell of real games, if so."""
        if self._opponents or len(self._samples) < _FEWEST_SAMPLES:
            return ""
        followed = [game for each in self._samples if not each.incidents for game in each.followed]
        first = sum(game.steps[-1].first.is_forfeit for game in followed)
        second = sum(game.steps[-1].second.is_forfeit for game in followed)
        if second - first > 3 * math.sqrt(first + second):
            return "A bot fails at the table that takes its score from the other."
        gains, scores = self.gains_and_scores()
        luck = scores - 0.5 - gains
        if abs(luck.sum()) > _DOUBT * math.sqrt(len(luck) * luck.var() + 1):
            return "The games were not won as often as their hands foretold."
        return ""

    def opponents(self) -> tuple[Opponent, ...]:
        return tuple(
            Opponent(*estimates.levels(*self.gains_and_scores(each)), self.estimate(each)[:3])
            for each in range(self._opponents)
        )

    def sources(self) -> tuple[Share, ...]:
        return tuple(map(self._share, Source)) if self._by_hands else ()

    def _share(self, source: Source) -> Share:
        parts = self._merged([sample.parts[source] for sample in self._samples])
        scale = self.estimate().scale / (len(parts) + 1)
        hands = [
            TellingHand(each.opponent if self._opponents else None, one.game, one.hand, one.chance)
            for each in self._samples
            for one in each.hands
            if one.source is source
        ]
        hands.sort(key=lambda hand: hand.chance)
        return Share(
            source,
            scale * float(parts.sum()),
            scale * Z_95 * math.sqrt(len(parts) * parts.var()),
            len(hands),
            hands[-1] if hands and hands[-1].chance > 0 else None,
            hands[0] if hands and hands[0].chance < 0 else None,
        )
