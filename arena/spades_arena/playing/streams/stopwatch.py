"""Telling a bot that sleeps from a host that gives it no time."""

import time
from collections.abc import Callable, Mapping
from typing import Final, Protocol

from spades_arena.errors import HostError

TICK_SECONDS: Final = 0.05
WALL_FACTOR: Final = 3
_PATIENCE_FACTOR: Final = 10


class Threads(Protocol):
    def run_queue_delays(self) -> Mapping[str, float]: ...

    def is_runnable(self) -> bool: ...


class Stopwatch:
    """Wall time for one wait, less the time that the host is measured to have withheld.

    It is started at the first tick of a wait, so a prompt reply costs no measuring.
    """

    def __init__(
        self,
        allowance: float,
        threads: Threads,
        now: Callable[[], float] = time.monotonic,
        *,
        is_starting: bool = False,
    ) -> None:
        self.limit = WALL_FACTOR * allowance
        self._threads = threads
        self._now = now
        self._started = self._last_tick = now()
        self._delays_before = {} if is_starting else threads.run_queue_delays()
        self._longest_delay = 0.0
        self._stalled = 0.0

    def has_run_out(self) -> bool:
        """Call it at each tick. Raises `HostError` when starvation makes waiting pointless."""
        now = self._now()
        # A late tick means that the referee was held up too, as when a machine is suspended.
        if (gap := now - self._last_tick) > 10 * TICK_SECONDS:
            self._stalled += gap
        self._last_tick = now
        wall = now - self._started
        if wall <= self.limit:
            return False
        # A wait is counted only when it ends, so a bot that is ready to run gets no verdict yet:
        # it will sleep, use up its CPU time, or turn out to be starved.
        runnable = self._threads.is_runnable()
        # The worst-served thread, not the sum: a bot must not earn time by having many.
        for thread, delay in self._threads.run_queue_delays().items():
            waited = delay - self._delays_before.get(thread, 0)
            self._longest_delay = max(self._longest_delay, waited)
        if not runnable and wall - self._longest_delay - self._stalled > self.limit:
            return True
        if wall - self._stalled > _PATIENCE_FACTOR * self.limit:
            raise HostError(
                f"This machine is too busy: a bot waited {self._longest_delay:.1f} s of "
                f"{wall:.1f} s for a processor. Play the match again."
            )
        return False
