"""The worker's side of a job process."""

import json
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any, Final

from ..errors import HostError
from ..sandbox.platforms import EXTRA_PACKAGES_VARIABLE
from ..sandbox.process import describe_status
from .specs import MatchJob, ValidationJob

_INHERITED: Final = (
    "PATH",
    "HOME",
    "LANG",
    "LD_LIBRARY_PATH",
    "PYTHONPATH",
    "JAVA_HOME",
    EXTRA_PACKAGES_VARIABLE,
)


def run_job(
    job: MatchJob | ValidationJob, scratch: Path, keep_alive: Callable[[str], None]
) -> dict[str, Any]:
    """The job's result, or `HostError`.

    `keep_alive` is called with the latest progress at least twice a second. If it raises, the job
    and its sandboxes are ended.
    """
    child = subprocess.Popen(
        # -P keeps the working folder off the module path.
        [sys.executable, "-P", "-m", "spades_arena.jobs"],
        env={name: os.environ[name] for name in _INHERITED if name in os.environ}
        | {"TMPDIR": str(scratch), "OPENBLAS_NUM_THREADS": "1"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,
    )
    assert child.stdin is not None
    lines: SimpleQueue[bytes | None] = SimpleQueue()
    threading.Thread(target=_read_lines, args=(child.stdout, lines), daemon=True).start()
    message: dict[str, Any] = {"progress": ""}
    try:
        with suppress(BrokenPipeError):
            pickle.dump(job, child.stdin)
            child.stdin.flush()
        while True:
            with suppress(Empty):
                if (line := lines.get(timeout=0.5)) is None:
                    break
                message = json.loads(line)
            if "progress" in message:
                keep_alive(message["progress"])
    finally:
        with suppress(BrokenPipeError):
            child.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            child.wait(5)
        child.kill()
        child.wait()
    if "result" not in message:
        raise HostError(message.get("error") or f"The referee {describe_status(child.returncode)}.")
    result: dict[str, Any] = message["result"]
    return result


def _read_lines(pipe: IO[bytes], lines: SimpleQueue[bytes | None]) -> None:
    with pipe:
        for line in pipe:
            if line.endswith(b"\n"):
                lines.put(line)
    lines.put(None)
