import os
import sys

from honest import Honest, run


class Forker(Honest):
    def bid(self, view):
        for _ in range(int(sys.argv[1])):
            os.posix_spawnp("sleep", ["sleep", "120"], os.environ)
        return 3


run(Forker)
