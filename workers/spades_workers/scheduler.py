"""The scheduler's process."""

import logging
import time
from typing import Final

from django.db import InterfaceError, OperationalError, connection

from spades_web.startup import start_django

_ROUND_SECONDS: Final = 0.5
_HOUSEKEEPING_SECONDS: Final = 60

log = logging.getLogger("spades_workers.scheduler")


def main() -> None:
    start_django()
    from .scheduling import keep_house, keep_work_moving

    housekeeping_due = 0.0
    while True:
        started = time.monotonic()
        try:
            keep_work_moving()
            if started >= housekeeping_due:
                housekeeping_due = started + _HOUSEKEEPING_SECONDS
                keep_house()
        except (OperationalError, InterfaceError, OSError) as error:
            log.warning("The scheduler will try again: %s", error)
            connection.close()
            time.sleep(2)
        # On a large ladder a round is mostly the refit, which must leave the core to matches too.
        time.sleep(max(_ROUND_SECONDS, min(time.monotonic() - started, 5)))


if __name__ == "__main__":
    main()
