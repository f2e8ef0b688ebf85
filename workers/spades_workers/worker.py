"""`arena worker`: a Celery worker that plays one match at a time."""

import logging
import os
import signal
import socket
import sys
import threading
from contextlib import suppress

from django.conf import settings
from django.db import Error, connection

from spades_arena.errors import ArenaError
from spades_web.config.startup import start_django

from .liveness import show_life

log = logging.getLogger("spades_workers.worker")


def main() -> None:
    start_django()
    from spades_web.actions.setup import check_storage, prepare
    from spades_web.actions.workers import check_in, note_toolchains, survey_this_machine

    from .scratch import scratch_folder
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

    def keep_checking_in() -> None:
        while not stopped.wait(settings.ARENA_LEASE_SECONDS / 4):
            try:
                # A library that is being replaced must not cost the worker its place.
                with suppress(ArenaError, OSError):
                    note_toolchains(me)
                check_in(me)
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
