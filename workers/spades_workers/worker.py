"""`arena worker`: a Celery worker that plays one match at a time, but for its side lanes."""

import logging
import os
import signal
import socket
import sys
import threading
from contextlib import suppress
from typing import Final

from django.conf import settings
from django.db import Error, connection

from spades_arena.errors import ArenaError
from spades_arena.sandbox.probe import open_sandbox
from spades_web.config.startup import start_django

from .liveness import show_life

_SANDBOX_SECONDS: Final = 120

log = logging.getLogger("spades_workers.worker")


def main() -> None:
    start_django()
    from spades_web.actions.setup import check_storage, prepare
    from spades_web.actions.workers import check_in, note_toolchains, survey_this_machine
    from spades_web.config.probes import BROKER, STORAGE, Probe

    from .scratch import scratch_folder
    from .side_lanes import side_lanes
    from .table_host import hosting_tables
    from .tasks import app, runner

    try:
        prepare()
        check_storage()
        me = survey_this_machine(f"{socket.gethostname()[:100]}:{os.getpid()}", is_running=True)
        check_in(me)
    except (ArenaError, Error, OSError) as error:
        sys.exit(f"Error: the worker could not start: {error}")
    if not me.runs_uploads:
        log.warning(
            "Worker %s plays house bots only. %s", me, " ".join(me.report["problem"].values())
        )
    stopped = threading.Event()

    probes = [BROKER, STORAGE]
    if not (me.report["problem"] or settings.ARENA_TRUST_BOTS):
        limits = settings.ARENA_BOT_LIMITS, settings.ARENA_PRIVATE_PATHS
        probes.append(Probe("sandbox", lambda: open_sandbox(*limits), _SANDBOX_SECONDS))

    def keep_checking_in() -> None:
        while not stopped.wait(settings.ARENA_LEASE_SECONDS / 4):
            try:
                # A library that is being replaced must not cost the worker its place.
                with suppress(ArenaError, OSError):
                    note_toolchains(me)
                is_known = all(each.has_answered for each in probes)
                # A late check-in would look like a death, so no probe is waited for.
                troubles = [each.name for each in probes if not each.passes(patience=0.2)]
                me.report = me.report | {"troubles": troubles, "stalled": runner.stalled()}
                check_in(me)
                if me.runs_uploads and is_known and not troubles:
                    show_life("worker")
            except Error:
                connection.close()

    def stop(*_: object) -> None:
        """A job in hand is given back at once, where Celery would wait for its end."""
        from celery.worker import state

        stopped.set()
        state.should_stop = 0  # type: ignore[assignment]

    threading.Thread(target=keep_checking_in, daemon=True).start()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, stop)
    try:
        with scratch_folder(settings.ARENA_DATA / "scratch") as runner.scratch:
            runner.name, runner.runs_uploads = me.name, me.runs_uploads
            runner.stopping = stopped.is_set
            log.info("Worker %s is ready.", me)
            # The solo pool runs tasks in this process, which suits the filesystem transport. The
            # bare controller, unlike the `celery` command, leaves the signals to us.
            with side_lanes(runner, stopped), hosting_tables(runner, stopped):
                app.WorkController(
                    pool_cls="solo",
                    hostname=me.name,
                    without_mingle=True,
                    without_gossip=True,
                    without_heartbeat=True,
                ).start()
    finally:
        stopped.set()
        me.is_running = False
        with suppress(Error):
            check_in(me)


if __name__ == "__main__":
    main()
