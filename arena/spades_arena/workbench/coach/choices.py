"""Going back over a hand, to see each move as its seat did."""

from collections.abc import Iterator

from spades_engine import Bid, Card, Hand, Phase, SeatView


def choices(hand: Hand) -> Iterator[tuple[SeatView, Bid | Card]]:
    """Every bid and card of a hand, finished or not, with the view from just before it."""
    again = Hand(
        hand.rules,
        hand.deal,
        hand.dealer,
        number=hand.number,
        totals=hand.totals,
        bags=hand.bags,
    )
    while again.phase is not Phase.PLAY and (bid := hand.bids[again.turn]) is not None:
        if again.phase is Phase.BLIND_NIL and not bid.is_blind:
            again.choose_blind_nil(False)
        yield again.view(), bid
        if bid.is_blind:
            again.choose_blind_nil(True)
        else:
            again.bid(bid)
    for card in hand.played:
        yield again.view(), card
        again.play(card)
