"""What the worker says to a job that is under way."""

import os
import signal
import sys
from queue import SimpleQueue
from typing import Final

INBOX: Final[SimpleQueue[bytes]] = SimpleQueue()


def listen_to_the_worker() -> None:
    """It holds the other end of standard input, so however it ends, the job ends too."""
    # On a descriptor of its own, or Python could not close standard input while this waits.
    for line in os.fdopen(os.dup(sys.stdin.fileno()), "rb"):
        INBOX.put(line)
    os.kill(os.getpid(), signal.SIGTERM)
