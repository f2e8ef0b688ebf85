import sys
import time

from honest import Honest, run


class Sleeper(Honest):
    def bid(self, view):
        for _ in range(int(sys.argv[1])):
            time.sleep(float(sys.argv[2]))
        return 3


run(Sleeper)
