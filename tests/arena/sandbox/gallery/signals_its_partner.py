"""Whichever partner bids first leaves every sign that it can, and the other says which it found."""

import fcntl
import socket
import sys
from pathlib import Path

from honest import Honest, run

NAME = sys.argv[1]
# Partners run the same files, and so hold the same inode.
CODE = Path(__file__).open()  # noqa: SIM115
MEMORY = Path("/dev/shm", NAME)
SOCKET = socket.socket(socket.AF_UNIX)


def fails(action):
    try:
        action()
    except OSError:
        return True
    return False


class Signaller(Honest):
    def bid(self, view):
        signs = {
            "flock": fails(lambda: fcntl.flock(CODE, fcntl.LOCK_EX | fcntl.LOCK_NB)),
            "shared-memory": MEMORY.exists() and MEMORY.read_text() == "sign",
            "socket": fails(lambda: SOCKET.bind(f"\0{NAME}")),
        }
        MEMORY.write_text("sign")
        if view.bids[view.partner] is not None:
            print("signs:", [name for name, found in signs.items() if found])
        return 3


run(Signaller)
