"""Running one referee on each core.

The processes are spawned, never forked: gRPC's threads do not survive a fork, and Windows has none.
Each has two pipes. It sends messages up one, and stops when the other closes, which happens
however its parent ends. Ctrl-C reaches them all, and only the parent acts on it.
"""

from __future__ import annotations

import _thread
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, Final, TypeAlias, TypeVar

from spades_arena.errors import ArenaError, HostError
from spades_arena.sandbox.interrupts import interrupts_held

if TYPE_CHECKING:
    from multiprocessing.process import BaseProcess

_Message = TypeVar("_Message")
Task: TypeAlias = Callable[[Callable[[_Message], None]], None]
"""It is given a function that sends a message home, from any thread. It must be picklable."""

_SECONDS_TO_STOP: Final = 30


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_on_cores(tasks: Sequence[Task[_Message]], receive: Callable[[_Message], None]) -> None:
    """A lone task runs in this process. An exception, here or in any task, stops them all."""
    if len(tasks) == 1:
        tasks[0](receive)
        return
    from multiprocessing import get_context
    from multiprocessing.connection import wait

    context = get_context("spawn")
    processes: dict[Any, BaseProcess] = {}
    lifelines = []
    try:
        with interrupts_held(), _children_deaf_to_ctrl_c():
            for task in tasks:
                inbox, outbox = context.Pipe(duplex=False)
                watched, lifeline = context.Pipe(duplex=False)
                process = context.Process(target=_work, args=(task, outbox, watched))
                with outbox, watched:
                    process.start()
                processes[inbox] = process
                lifelines.append(lifeline)
        working = list(processes)
        while working:
            for ready in wait(working):
                message = _next_message(ready)
                if message is None:
                    working.remove(ready)
                else:
                    receive(message)
    finally:
        with interrupts_held():
            for pipe in (*lifelines, *processes):
                pipe.close()
            for started in processes.values():
                started.join(_SECONDS_TO_STOP)
                started.kill()
                started.join()


def _next_message(inbox: Any) -> Any:
    """None when the task is done."""
    try:
        message = inbox.recv()
    except (EOFError, OSError):
        raise HostError(
            "One core's referee ended before its games did. The machine may be short of memory: "
            "try fewer cores."
        ) from None
    if isinstance(message, Exception):
        raise message
    return message


@contextmanager
def _children_deaf_to_ctrl_c() -> Iterator[None]:
    """They inherit the mask. Without it, one that is still importing would print a traceback."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # Starting it clears the mask.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _work(task: Task[Any], outbox: Any, lifeline: Any) -> None:
    sending = threading.Lock()

    def send(message: object) -> None:
        with sending:
            outbox.send(message)

    def carry_on(*_: object) -> None:
        """Unlike SIG_IGN, a handler is not passed on to the bots."""

    def stop(*_: object) -> None:
        signal.signal(signal.SIGTERM, carry_on)
        sys.exit(1)

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        _thread.interrupt_main(signal.SIGTERM)

    signal.signal(signal.SIGINT, carry_on)
    signal.signal(signal.SIGTERM, stop)
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})
    threading.Thread(target=watch, daemon=True).start()
    failure = None
    try:
        task(send)
    except (ArenaError, OSError) as error:
        failure = error
    finally:
        signal.signal(signal.SIGTERM, carry_on)
    with suppress(OSError):
        send(failure)
