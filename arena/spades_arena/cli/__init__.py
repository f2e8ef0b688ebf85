"""The `arena` command. Commands import what they need when they run, so that `--help` is quick."""

import gc
import io
import os
import signal
import sys


def main() -> None:
    gc.set_threshold(20_000)  # Loading and refereeing both make many objects, and few cycles.
    from spades_arena.errors import ArenaError, UsageError
    from spades_engine import InvalidRulesError

    from .app import app_for
    from .output import complain

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # Unwinding is what ends the bots' processes and removes their folders.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        app_for(sys.argv[1:])(prog_name="arena")
    except (ArenaError, InvalidRulesError) as error:
        complain(str(error))
        sys.exit(2 if isinstance(error, UsageError | InvalidRulesError) else 1)
    except MemoryError:
        complain("This machine ran out of memory. Ask for less at once, as with --game.")
        sys.exit(1)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}." if error.filename else str(error))
        sys.exit(1)
