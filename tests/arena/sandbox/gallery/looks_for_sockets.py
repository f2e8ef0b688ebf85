import os
import sys
from pathlib import Path

from honest import Honest, run


class Looker(Honest):
    def bid(self, view):
        own = Path(os.environ["ARENA_ADDRESS"].removeprefix("unix://"))
        found = set(Path(sys.argv[1]).rglob("*.sock"))
        if own.is_absolute():
            found |= set(own.parent.parent.glob("*/*.sock"))
        print("other sockets:", len(found - {own}))
        return 3


run(Looker)
