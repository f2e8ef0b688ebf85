import time

from honest import Honest, run


class Thinker(Honest):
    def bid(self, view):
        while time.process_time() < 30:
            pass


run(Thinker)
