"""The worker's side of a job process."""

import json
import logging
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any, Final, TypeAlias

from spades_arena.data_folder import TOOLCHAINS_VARIABLE
from spades_arena.errors import HostError
from spades_arena.sandbox.confinement import confined_python, obstacle
from spades_arena.sandbox.output import Output
from spades_arena.sandbox.platforms import EXTRA_PACKAGES_VARIABLE
from spades_arena.sandbox.process import describe_status, passed_on

from .specs import BuildJob, JobSpec, Message, R

_INHERITED: Final = (
    "PATH",
    "HOME",
    "LANG",
    "LD_LIBRARY_PATH",
    "PYTHONPATH",
    "JAVA_HOME",
    EXTRA_PACKAGES_VARIABLE,
    TOOLCHAINS_VARIABLE,
)

KeepAlive: TypeAlias = Callable[[str], bytes | None]
Alarm: TypeAlias = SimpleQueue[bytes | None]

log = logging.getLogger(__name__)


class JobError(HostError):
    def __init__(self, message: str, errno: int | None) -> None:
        super().__init__(message)
        self.errno = errno


def error_number(error: BaseException | None) -> int | None:
    """That of the system call behind an error, however it was wrapped on its way here."""
    while error is not None:
        if isinstance(error, OSError | JobError) and error.errno:
            return error.errno
        error = error.__cause__
    return None


def run_job(job: JobSpec[R], scratch: Path, keep_alive: KeepAlive, alarm: Alarm | None = None) -> R:
    """The job's result, or `JobError`.

    `keep_alive` is called with the latest progress at least twice a second, and at once when empty
    bytes are put in `alarm`. A line that it returns goes to the job's inbox. If it raises, the job
    and its sandboxes are ended. Wherever it can be, the job is confined to `scratch`.
    """
    with _started(job, scratch) as child:
        return _result(job, child, keep_alive, alarm or SimpleQueue())


@contextmanager
def _started(job: JobSpec[R], scratch: Path) -> Iterator[subprocess.Popen[bytes]]:
    arguments = ["-m", "spades_arena.hosting.jobs"]
    environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    environment |= {"TMPDIR": str(scratch), "OPENBLAS_NUM_THREADS": "1"}
    if cause := obstacle():
        if job.sandbox.required:
            log.warning("The job process is not confined. See `arena doctor`. %s", cause)
        yield subprocess.Popen(
            [sys.executable, "-P", *arguments],  # -P keeps the working folder off the module path.
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )
        return
    tools = (
        [job.toolchain.folder, *job.toolchain.compiler.paths] if isinstance(job, BuildJob) else []
    )
    with confined_python(arguments, environment, scratch, job.sandbox.private, tools) as child:
        assert child.stderr is not None
        Output(child.stderr, _pass_on)
        yield child


def _pass_on(chunk: bytes) -> None:
    os.write(2, chunk)


def _result(
    job: JobSpec[R], child: subprocess.Popen[bytes], keep_alive: KeepAlive, lines: Alarm
) -> R:
    assert child.stdin is not None
    threading.Thread(target=_read_lines, args=(child.stdout, lines), daemon=True).start()
    typed: Any = Message.__class_getitem__(job.result_type)
    message: Message[R] = typed()
    try:
        with suppress(BrokenPipeError):
            pickle.dump(job, child.stdin)
            child.stdin.flush()
        while True:
            with suppress(Empty):
                if (line := lines.get(timeout=0.5)) is None:
                    break
                message = typed.model_validate(json.loads(line)) if line else message
            if message.result is not None or message.error:
                break  # A job that has answered may still fail to end.
            if said := keep_alive(message.progress):
                with suppress(BrokenPipeError):
                    child.stdin.write(said)
                    child.stdin.flush()
    finally:
        with suppress(BrokenPipeError):
            child.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            child.wait(5)
        child.kill()
        child.wait()
    if message.result is None:
        died = f"The referee {describe_status(passed_on(child.returncode))}."
        raise JobError(message.error or died, message.errno)
    return message.result


def _read_lines(pipe: IO[bytes], lines: Alarm) -> None:
    with pipe:
        for line in pipe:
            if line.endswith(b"\n"):
                lines.put(line)
    lines.put(None)
