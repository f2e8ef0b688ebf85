"""The job process. Each line that it prints is a `Message`."""

import gc
import pickle
import signal
import sys
import tempfile
import threading
from collections.abc import Callable
from typing import Any, Final

from spades_arena.errors import ArenaError

from .analysis import run_analysis
from .build import run_build
from .fingerprint import run_fingerprint
from .inbox import listen_to_the_worker
from .match import run_match
from .process import error_number
from .specs import AnalysisJob, BuildJob, FingerprintJob, MatchJob, Message, TableJob, ValidationJob
from .table import run_table
from .validation import run_validation

_KINDS: Final[dict[type, Callable[[Any, Callable[[str], None]], object]]] = {
    AnalysisJob: run_analysis,
    BuildJob: run_build,
    FingerprintJob: run_fingerprint,
    MatchJob: run_match,
    TableJob: run_table,
    ValidationJob: run_validation,
}


def _say(**message: Any) -> None:
    print(Message(**message).as_line(), flush=True)


def main() -> None:
    gc.freeze()  # What was imported will stay, so no collection need look at it again.
    gc.set_threshold(20_000)
    job = pickle.load(sys.stdin.buffer)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    threading.Thread(target=listen_to_the_worker, daemon=True).start()
    with tempfile.TemporaryDirectory(prefix="job-") as tempfile.tempdir:
        try:
            _say(result=_KINDS[type(job)](job, lambda step: _say(progress=step)))
        except (ArenaError, OSError) as error:
            _say(error=str(error), errno=error_number(error))
        finally:  # The worker stops a job that has answered, which must not cut the tidying short.
            signal.signal(signal.SIGTERM, signal.SIG_IGN)


if __name__ == "__main__":
    main()
