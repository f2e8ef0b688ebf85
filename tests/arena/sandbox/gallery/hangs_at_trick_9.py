import time

from honest import Honest, run


class Hanger(Honest):
    def play(self, view):
        if view.trick_number >= 9:
            time.sleep(300)
        return super().play(view)


run(Hanger)
