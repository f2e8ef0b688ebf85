"""Places in a hand. The same place has the same `order` at both tables, so they step together."""

from typing import Final, Literal, NamedTuple

from spades_engine import Hand, Phase


class Place(NamedTuple):
    """`card` counts the moves of the trick, or the bids in trick 0, from 1.

    At "offer" a seat turns down blind nil, just before that bid. "score" follows the last card.
    """

    trick: int
    card: int
    at: Literal["offer", "score"] | None = None

    @property
    def order(self) -> int:
        return 100 * self.trick + 10 * self.card + {"offer": -1, None: 0, "score": 1}[self.at]


DEAL: Final = Place(0, 0)
SCORE: Final = Place(13, 4, "score")


def next_place(hand: Hand) -> Place:
    """The place of the bid or card that is due."""
    if hand.phase is Phase.PLAY:
        return Place(hand.trick_number, len(hand.played) % 4 + 1)
    return Place(0, 5 - hand.bids.count(None))
