"""Searching a bot's parameters with CMA-ES, an evolution strategy that needs only rankings.

Each round draws some candidates around a centre. All play that centre, or a field, on the same
deals, so they are ranked with little luck. The centre then moves toward the better ones.
"""

from __future__ import annotations

import math
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Final, TypeAlias

import numpy as np
from cmaes import CMA

from spades_arena.errors import UsageError
from spades_arena.playing.matches.cores import run_on_cores
from spades_arena.playing.matches.match import MAX_CORES
from spades_arena.playing.matches.params import Partners, declared
from spades_arena.playing.referee.settings import MatchSettings, check_count
from spades_arena.sandbox.process import Launcher
from spades_arena.stats.sprt import Sprt

from .comparisons.comparison import play_until_decided
from .comparisons.pair_counter import PairCounter
from .comparisons.plan import Method, Plan

Values: TypeAlias = Mapping[str, float]

_FIRST_SPREAD: Final = 0.3
_DISQUALIFIED_ELO: Final = 10_000


@dataclass(frozen=True)
class Range:
    """The search sees each as running from 0 to 1. `start` is the bot's own value."""

    name: str
    low: float
    high: float
    start: float

    @classmethod
    def of_flag(cls, flag: str, team: Partners) -> Range:
        name, _, ends = flag.partition("=")
        try:
            low, high = map(float, ends.split(":"))
        except ValueError:
            raise UsageError(f"--range {flag} cannot be read. Write NAME=LOW:HIGH.") from None
        name, start = declared(team, name)
        if isinstance(start, bool | str):
            raise UsageError(f"{name} is not a number. Compare its values with --param.")
        if not (low < high and math.isfinite(high - low)):
            raise UsageError(f"In --range {flag}, LOW must be less than HIGH, and both finite.")
        if isinstance(start, int) and not (low.is_integer() and high.is_integer()):
            raise UsageError(
                f"{name} is a whole number, so its range must be too. For fractions, give its "
                "default a decimal point."
            )
        return cls(name, low, high, start)

    @property
    def _slack(self) -> float:
        """So that the whole numbers at the ends are as likely as the others."""
        return 0.5 if isinstance(self.start, int) else 0

    def share_of(self, value: float) -> float:
        share = (value - self.low + self._slack) / (self.high - self.low + 2 * self._slack)
        return min(max(share, 0), 1)

    def value_at(self, share: float) -> float:
        value = self.low - self._slack + share * (self.high - self.low + 2 * self._slack)
        digits = 2 - math.floor(math.log10(self.high - self.low))
        value = min(max(round(value, 0 if self._slack else digits), self.low), self.high)
        return int(value) if self._slack else value


@dataclass(frozen=True)
class Trial:
    values: Values
    elo: float
    """Above the centre that its round started from."""
    hands: int
    forfeits: int


@dataclass(frozen=True)
class Round:
    number: int
    trials: Sequence[Trial]
    best: Values
    """As far as is known: the mean of the latest centres, which is steadier than the last."""


@dataclass(frozen=True)
class Tuning:
    """`team_with` must be picklable. `settings.pairs` are for each candidate in each round."""

    team_with: Callable[[Values], Partners]
    ranges: Sequence[Range]
    settings: MatchSettings
    launcher: Launcher
    field: Sequence[Partners] = ()
    method: Method = Method.HANDS

    def __post_init__(self) -> None:
        names = [each.name for each in self.ranges]
        if twice := [name for name in names if names.count(name) > 1]:
            raise UsageError(f"{twice[0]} has two ranges. Give it one.")

    def rounds(self, count: int, candidates: int, cores: int = 1) -> Iterator[Round]:
        check_count("cores", cores, 1, MAX_CORES)
        search = CMA(
            np.array([each.share_of(each.start) for each in self.ranges], float),
            _FIRST_SPREAD,
            bounds=np.array([(0.0, 1.0)] * len(self.ranges)),
            seed=zlib.crc32(self.settings.seed.encode(errors="surrogatepass")),
            population_size=candidates,
        )
        centres = []
        for number in range(1, count + 1):
            points = [search.ask() for _ in range(candidates)]
            drawn = [self._values(point) for point in points]
            trials = self._tried(drawn, self._values(search.mean), number, cores)
            elos = [next(each.elo for each in trials if each.values == own) for own in drawn]
            search.tell([(point, -elo) for point, elo in zip(points, elos, strict=True)])
            centres.append(search.mean.copy())
            yield Round(number, trials, self._values(np.mean(centres[2 * number // 3 :], axis=0)))

    def _values(self, point: Sequence[float]) -> Values:
        shares = zip(self.ranges, map(float, point), strict=True)
        return {each.name: each.value_at(share) for each, share in shares}

    def _tried(self, drawn: list[Values], centre: Values, number: int, cores: int) -> list[Trial]:
        """From the best to the worst. Values that were drawn twice are played once."""
        distinct = [each for at, each in enumerate(drawn) if each not in (centre, *drawn[:at])]
        trials = [Trial(centre, 0, 0, 0)] if centre in drawn else []
        lanes = min(cores, len(distinct))
        tasks = [partial(self._play, distinct[n::lanes], centre, number) for n in range(lanes)]
        if tasks:
            run_on_cores(tasks, trials.append)
        return sorted(trials, key=lambda trial: (-trial.elo, drawn.index(trial.values)))

    def _play(
        self, candidates: list[Values], centre: Values, number: int, send: Callable[[Trial], None]
    ) -> None:
        settings = replace(self.settings, seed=f"{self.settings.seed}/round-{number}")
        for values in candidates:
            plan = Plan(self.team_with(values), self.team_with(centre), self.field, self.method)
            counter = PairCounter(plan, settings.rules, Sprt(), stops=False)
            played = play_until_decided(plan, settings, self.launcher, counter)
            if played.interrupted:
                raise KeyboardInterrupt
            standing = played.standing
            elo = {None: standing.elo[0], "a": -_DISQUALIFIED_ELO, "b": _DISQUALIFIED_ELO}
            forfeits = sum(len(match.faults("a")) for match in played.matches[::2])
            send(Trial(values, elo[standing.disqualified], played.hands_played, forfeits))
