"""The bottom rung: any legal card, and a bid of 1 to 4."""

from spades_engine import Card
from spades_protocol import Bot, View


class RandomBot(Bot):
    def bid(self, view: View) -> int:
        return view.rng.randint(1, 4)

    def play(self, view: View) -> Card:
        return view.rng.choice(view.legal_cards)
