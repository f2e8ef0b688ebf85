"""Stopping a running `arena` as a terminal does, and checking that it left nothing."""

import os
import signal
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from spades_arena.sandbox.hierarchies import GROUP_PREFIX, find_hierarchies
from tests.commands import ARENA
from tests.servers import PATIENCE, is_alive, wait_for


@contextmanager
def interrupted(*arguments, how=signal.SIGINT):
    """The signal is sent when the block ends. What was printed is then in `said`."""
    found = find_hierarchies()
    with (
        tempfile.TemporaryDirectory() as scratch,
        subprocess.Popen(
            [*ARENA, *map(str, arguments)],
            env=os.environ | {"TMPDIR": scratch},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
            # A test run in the background would otherwise pass on its deafness to Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process,
    ):
        try:
            yield process
            family = psutil.Process(process.pid).children(recursive=True)
            if how == signal.SIGINT:
                os.killpg(process.pid, how)
            else:
                process.send_signal(how)
            process.said, errors = process.communicate(timeout=PATIENCE)
        finally:
            with suppress(ProcessLookupError):
                process.kill()
        assert "Traceback" not in errors, errors
        wait_for("its processes to end", lambda: not any(map(is_alive, family)))
        for parent in filter(None, (found.unified, *found.legacy.values())):
            for pid in (process.pid, *(each.pid for each in family)):
                assert not list(parent.glob(f"{GROUP_PREFIX}{pid}-*"))
        if how != signal.SIGKILL:
            assert process.returncode == 128 + how, errors
            assert not list(Path(scratch).iterdir())
