import sys
import time

from honest import Honest, run


class Hoarder(Honest):
    def bid(self, view):
        self.hoard = [b"x" * 2**20 + bytes([n % 256]) for n in range(int(sys.argv[1]))]
        time.sleep(float(sys.argv[2]))
        return 3


run(Hoarder)
