"""How long a job can take if its bots use all their time, and watching one against that."""

import time
from collections.abc import Callable
from math import inf
from typing import Any, Final, NamedTuple

from django.conf import settings

from spades_arena.errors import HostError
from spades_arena.hosting.jobs.specs import (
    BuildJob,
    FingerprintJob,
    JobSpec,
    MatchJob,
    TableJob,
    ValidationJob,
)
from spades_arena.playing.referee.referee import FATAL_FAULTS
from spades_arena.playing.referee.settings import MatchSettings
from spades_arena.playing.validation.trial import longest_seconds
from spades_arena.replays.seeds import STEPS
from spades_arena.workbench.fingerprints import HANDS

_OWN_SECONDS: Final = 60
"""For the arena's own work: fetching, unpacking, starting sandboxes and storing."""
_UNCLOCKED_SECONDS: Final = 600
_MOST_PROCESSES: Final = 8 + 2 * (FATAL_FAULTS - 1)
_BUSY_FACTOR: Final = 10
"""A busy host may make a job this much slower before it is ended."""


class TimeLimits(NamedTuple):
    """In seconds, on a host that withholds none."""

    step: float
    """Between two signs of progress."""
    whole: float


def limits_of(job: JobSpec[Any]) -> TimeLimits:
    if isinstance(job, MatchJob):
        step, whole = _of_match(job.settings)
        # Its rechecks together ask no decision twice.
        return TimeLimits(step, 2 * whole if job.recheck_shares else whole)
    if isinstance(job, TableJob):
        return TimeLimits(_of_match(job.settings).step + settings.ARENA_MOVE_SECONDS, inf)
    if isinstance(job, ValidationJob):
        seconds = longest_seconds(job.clock) + limits_of(job.if_it_passes).whole
        return TimeLimits(seconds, seconds)
    if isinstance(job, FingerprintJob):
        clock = job.clock
        own_ms = clock.startup_ms + HANDS * (clock.reserve_ms + STEPS * clock.decision_ms)
        return TimeLimits(seconds := _OWN_SECONDS + own_ms / 1000, seconds)
    seconds = job.limits.seconds + _OWN_SECONDS if isinstance(job, BuildJob) else _UNCLOCKED_SECONDS
    return TimeLimits(seconds, seconds)


def _of_match(match: MatchSettings) -> TimeLimits:
    clock, tables = match.clock, match.tables
    process_ms = clock.startup_ms + tables * clock.reserve_ms
    decisions = 2 * match.pairs * match.rules.max_hands * 4 * STEPS
    return TimeLimits(
        step=_OWN_SECONDS + (process_ms + tables * clock.decision_ms) / 1000,
        whole=_OWN_SECONDS + (_MOST_PROCESSES * process_ms + decisions * clock.decision_ms) / 1000,
    )


class Watch:
    """For one stage of a job. With no limits, that is the worker's own fetching or storing."""

    def __init__(
        self, limits: TimeLimits | None = None, now: Callable[[], float] = time.monotonic
    ) -> None:
        self._limits, self._now = limits or TimeLimits(_OWN_SECONDS, _OWN_SECONDS), now
        self._started = self._advanced = now()
        self._progress = ""

    @property
    def has_stalled(self) -> bool:
        return self._now() - self._advanced > self._limits.step

    def note(self, progress: str) -> None:
        """Raises `HostError` to end the job: no bot's clock allows it to take so long."""
        now = self._now()
        if progress != self._progress:
            self._progress, self._advanced = progress, now
        if (still := now - self._advanced) > _BUSY_FACTOR * self._limits.step:
            raise HostError(f"It was ended after {still:,.0f} s with no progress.")
        if (taken := now - self._started) > _BUSY_FACTOR * self._limits.whole:
            raise HostError(f"It was ended after {taken:,.0f} s, far more than it could need.")
