"""Random positions for the judge, with revokes where they stand."""

from spades_engine import Deal, Hand, Seat
from tests.positions import random_move


def wild_move(hand, rng):
    may_revoke = hand.rules.revoke == "no-score" and hand.trick_number > 1 and hand.trick.cards
    if may_revoke and rng.random() < 0.1:
        hand.play(rng.choice(hand.cards_of(hand.turn)))
    else:
        random_move(hand, rng)


def wild_position(rules, rng, moves):
    totals = [rng.randrange(-40, 50) for _ in range(2)]
    bags = [rng.randrange(10) for _ in range(2)]
    hand = Hand(rules, Deal.shuffled(rng), rng.choice(list(Seat)), totals=totals, bags=bags)
    while len(hand.played) + 4 - hand.bids.count(None) < moves:
        wild_move(hand, rng)
    return hand
