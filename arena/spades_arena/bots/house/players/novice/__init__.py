"""A sensible beginner with the five common mistakes, each marked with the coach's name for it."""

from typing import Final

from spades_engine import NIL, Card, Rank
from spades_protocol import Bot, View

from ..textbook import Textbook
from ..textbook.bids import count_tricks, shape_of
from ..textbook.follows import Choice
from ..textbook.knowledge import Knowledge
from ..textbook.leads import lead_a_side_suit
from ..textbook.suits import SIDE_SUITS

_HOPES: Final[dict[int, float]] = {Rank.QUEEN: 0.75, Rank.JACK: 0.35}


class Novice(Bot):
    def bid(self, view: View) -> int:
        shape = shape_of(view.cards, view.rules)
        tricks = count_tricks(shape)
        hopes = sum(_HOPES.get(strength, 0) for suit in SIDE_SUITS for strength in shape[suit])
        # risky-nil: it sees a weak hand, and overlooks the one ace, king or fourth spade in it.
        if view.rules.nil and tricks <= 1 and hopes <= 1 and view.bids[view.partner] != NIL:
            return NIL
        # counted-honours: every picture card looks like part of a trick.
        return min(max(round(tricks + hopes), 1), 13)

    def play(self, view: View) -> Card:
        known = Knowledge(view)
        if known.is_on_nil(view.seat) or known.is_on_nil(view.partner):
            return Textbook().play(view)
        if not known.trick.cards:
            # undrawn-trumps: it hoards its spades, however many it has.
            return lead_a_side_suit(known)
        # overtook-partner and needless-bag: it asks only whether it can beat the table.
        choice = Choice(known)
        masters = [card for card in choice.winners if known.is_master(card)]
        if choice.winners:
            return known.lowest(choice.winners if choice.is_last else masters or choice.winners)
        return choice.cheapest()
