import time

from honest import Honest, run


class Dawdler(Honest):
    def decide(self, view):
        time.sleep(0.2)
        return super().decide(view)


run(Dawdler)
