"""Going back over a hand, to see each move as its seat did."""

from collections.abc import Iterator

from spades_engine import Bid, Card, Deal, Hand, Phase, Seat, SeatView


def choices(hand: Hand) -> Iterator[tuple[SeatView, Bid | Card]]:
    """Every bid and card of a hand, finished or not, with the view from just before it."""
    holdings = [list(hand.cards_of(seat)) for seat in Seat]
    leaders = hand.view().leaders
    for position, card in enumerate(hand.played):
        holdings[(leaders[position // 4] + position) % 4].append(card)
    again = Hand(
        hand.rules,
        Deal(holdings),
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
