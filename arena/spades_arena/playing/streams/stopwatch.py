"""Telling a bot that idles from a host that gives it no time.

A bot idles while none of its threads wants a processor. One that is starved, throttled or robbed by
a hypervisor still wants one, whatever the kernel's counters say. So the referee looks at each tick
of a wait, and counts the time until the next if it finds the bot asleep. Ticks come at random, so
no bot can time its sleep between them.

Naps of a millisecond end while the referee is looking. Where a bot wakes that often, its idle time
is what the kernel's counters of running and of waiting to run leave over.
"""

import random
import time
from collections.abc import Callable, Mapping
from typing import Final, Protocol

from spades_arena.errors import HostError
from spades_arena.sandbox.process_tree import SHOWS_THREADS, Activity

TICK_SECONDS: Final = 0.05
PROMPT_SECONDS: Final = 0.005
"""The first tick. A reply that comes sooner costs no measuring."""
_NAP_SECONDS: Final = 0.003
_PATIENCE_FACTOR: Final = 30
_IDLE_SHARE: Final = 1 if SHOWS_THREADS else 1 / 3
"""Where a starved bot looks like a sleeping one, it has the benefit of the doubt."""
_DICE: Final = random.Random()


class Threads(Protocol):
    def is_asleep(self) -> bool: ...

    def activity(self) -> Mapping[str, Activity]: ...


class Stopwatch:
    """For one wait, from its first tick."""

    def __init__(
        self, allowance: float, threads: Threads, now: Callable[[], float] = time.monotonic
    ) -> None:
        self._patience = _PATIENCE_FACTOR * allowance
        self._threads = threads
        self._now = now
        self._started = self._looked = now()
        self._tick = self._looking = self._waited = self._idle = 0.0
        self._was_asleep = False
        self._activity: Mapping[str, Activity] = {}
        self._unseen_naps = 0.0

    def look(self) -> float:
        """The seconds until the next tick. Raises `HostError` when waiting has become pointless."""
        began, passed = self._now(), self._looking + self._since_the_look()
        self._waited += passed
        self._idle += passed * self._was_asleep
        if self._waited > self._patience:
            raise HostError(
                "This machine is too busy: a bot could not use its time in "
                f"{self._waited:.1f} s of waiting for a processor. Play the match again."
            )
        is_asleep = self._threads.is_asleep()
        self._count_naps(passed)
        self._was_asleep = is_asleep
        usual = min(max(self._waited / 4, PROMPT_SECONDS), TICK_SECONDS)
        self._tick, self._looked = usual * _DICE.uniform(0.5, 1.5), self._now()
        self._looking = min(self._looked - began, PROMPT_SECONDS)
        return self._tick

    def _count_naps(self, passed: float) -> None:
        """The kernel counts a wait only when it ends, so the next tick must bear this one out."""
        before, after = self._activity, self._threads.activity()
        unseen, self._unseen_naps, self._activity = self._unseen_naps, 0.0, after
        if before.keys() != after.keys():  # A thread that ends takes its counters with it.
            return
        if sum(after[each].turns - before[each].turns for each in after) > passed / _NAP_SECONDS:
            left = passed - sum(after[each].seconds - before[each].seconds for each in after)
            self._idle += min(unseen, max(0, unseen + left))
            self._unseen_naps = max(0, left) - passed * self._was_asleep

    def idle_seconds(self, cpu_seconds: float) -> float:
        """So far. With the CPU time of the same wait, it is never more than has passed."""
        idle = self._idle + self._since_the_look() * self._was_asleep
        return max(0, min(_IDLE_SHARE * idle, self._now() - self._started - cpu_seconds))

    def _since_the_look(self) -> float:
        """A late tick means that the referee was held up too, as when a machine is suspended."""
        return min(self._now() - self._looked, self._tick + PROMPT_SECONDS)
