"""Guess the hidden cards many times, and try every move on every guess.

Each try is played to the end by a simple policy, and the move with the best average chance of
winning the game is made. All moves meet the same guesses, so the luck of a guess cancels out.
"""

from spades_engine import Card
from spades_protocol import Bot, View

from .bids import best_bid, is_blind_nil_best
from .plays import best_card


class Search(Bot):
    def blind_nil(self, view: View) -> bool:
        return is_blind_nil_best(view)

    def bid(self, view: View) -> int:
        return best_bid(view)

    def play(self, view: View) -> Card:
        return best_card(view)
