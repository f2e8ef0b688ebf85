"""The scheduler's process."""

import logging
import time
from typing import Final

from django.db import connection

from spades_web.config.startup import start_django

from .liveness import show_life

_ROUND_SECONDS: Final = 0.5
_HOUSEKEEPING_SECONDS: Final = 60

log = logging.getLogger("spades_workers.scheduler")


def main() -> None:
    start_django()
    from spades_web.config.probes import BROKER

    from .lease_keeper import OUTAGE
    from .scheduler_steps import SETBACK_SECONDS, take_a_round

    housekeeping_due = 0.0
    while True:
        started = time.monotonic()
        if with_housekeeping := started >= housekeeping_due:
            housekeeping_due = started + _HOUSEKEEPING_SECONDS
        try:
            all_is_well = take_a_round(with_housekeeping=with_housekeeping)
        except OUTAGE as error:
            log.warning("The scheduler will try the database again: %s", error)
            connection.close()
            all_is_well = False
        is_known = BROKER.has_answered
        if BROKER.passes(patience=0.2) and is_known and all_is_well:
            show_life("scheduler")
        # On a large ladder a round is mostly the refit, which must leave the core to matches too.
        pause = min(time.monotonic() - started, 5)
        time.sleep(max(pause, _ROUND_SECONDS if all_is_well else SETBACK_SECONDS))


if __name__ == "__main__":
    main()
