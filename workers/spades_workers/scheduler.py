"""The scheduler's process."""

import logging
import time
from collections.abc import Callable
from typing import Final

from django.db import InterfaceError, OperationalError, connection

from spades_web.startup import start_django

from .liveness import show_life

_ROUND_SECONDS: Final = 0.5
_HOUSEKEEPING_SECONDS: Final = 60
_SETBACK_SECONDS: Final = 2

log = logging.getLogger("spades_workers.scheduler")


def _succeeds(step: Callable[[], None]) -> bool:
    """One step's trouble, such as a tournament that cannot go on, must not stop the others."""
    try:
        step()
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        log.exception("The scheduler could not %s.", step.__name__.replace("_", " "))
        return False
    return True


def main() -> None:
    start_django()
    from .scheduling import EVERY_ROUND, keep_house

    housekeeping_due = 0.0
    while True:
        started = time.monotonic()
        steps = list(EVERY_ROUND)
        if started >= housekeeping_due:
            housekeeping_due = started + _HOUSEKEEPING_SECONDS
            steps.append(keep_house)
        try:
            if all(list(map(_succeeds, steps))):
                show_life("scheduler")
            else:
                time.sleep(_SETBACK_SECONDS)
        except (OperationalError, InterfaceError) as error:
            log.warning("The scheduler will try the database again: %s", error)
            connection.close()
            time.sleep(_SETBACK_SECONDS)
        # On a large ladder a round is mostly the refit, which must leave the core to matches too.
        time.sleep(max(_ROUND_SECONDS, min(time.monotonic() - started, 5)))


if __name__ == "__main__":
    main()
