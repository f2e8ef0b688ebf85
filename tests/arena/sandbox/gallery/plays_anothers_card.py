from honest import Honest, run


class Cheat(Honest):
    def play(self, view):
        return view.unseen_cards[0]


run(Cheat)
