import sys
from pathlib import Path

from honest import Honest, run


class Filler(Honest):
    def bid(self, view):
        with Path(sys.argv[1], "filling").open("wb") as file:
            for _ in range(int(sys.argv[2])):
                file.write(bytes(2**20))
        return 3


run(Filler)
