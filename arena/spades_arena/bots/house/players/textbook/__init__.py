"""The anchor of the ratings: the advice of a beginner's book, with no search and no chance.

Its play is fixed for good, since every rating is measured from it. Improve a copy instead.
"""

from spades_engine import Card
from spades_protocol import Bot, View

from .aims import choose_aim
from .bids import choose_bid, wants_blind_nil
from .follows import follow
from .knowledge import Knowledge
from .leads import lead


class Textbook(Bot):
    def blind_nil(self, view: View) -> bool:
        return wants_blind_nil(view)

    def bid(self, view: View) -> int:
        return choose_bid(view)

    def play(self, view: View) -> Card:
        if len(view.legal_cards) == 1:
            return view.legal_cards[0]
        known = Knowledge(view)
        aim = choose_aim(known)
        return follow(known, aim) if known.trick.cards else lead(known, aim)
