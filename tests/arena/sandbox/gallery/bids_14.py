from honest import Honest, run


class Boaster(Honest):
    def bid(self, view):
        return 14


run(Boaster)
