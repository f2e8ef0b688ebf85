"""Positions given as South would describe them: its cards, the bids and the play so far."""

from random import Random

from spades_engine import DECK, Card, Deal, Hand, IllegalMoveError, Phase, Rules, Seat, parse_cards
from spades_protocol import View


def scene(cards, bids=(3, 3, 3, 3), played="S:", rules=None, filling=0, **score):
    """A `Hand` in which South now holds `cards`. `bids` are North's first; None is not yet made.

    `played` is like "N: AC 2C 3C 4C | N: 5D 6D", each trick after its leader. The cards not named
    are shuffled, by the seed `filling`, until the engine accepts the play.
    """
    named = [[], [], list(parse_cards(cards)), []]
    tricks = [trick.split(":") for trick in played.split("|")]
    order = []
    for leader, text in tricks:
        for position, card in enumerate(parse_cards(text)):
            seat = Seat((Seat.parse(leader.strip()) + position) % 4)
            named[seat].append(card)
            order.append((seat, card))
    assert len(named[Seat.SOUTH]) == 13, "South must have been dealt 13 cards"
    rest = [card for card in DECK if not any(card in held for held in named)]
    dealer, rng = Seat.parse(tricks[0][0].strip()).right, Random(filling)
    for _ in range(50_000):
        rng.shuffle(rest)
        spare = iter(rest)
        deal = Deal([held + [next(spare) for _ in range(13 - len(held))] for held in named])
        hand = Hand(rules or Rules(), deal, dealer, **score)
        while hand.phase is Phase.BID and bids[hand.turn] is not None:
            hand.bid(bids[hand.turn])
        try:
            for seat, card in order:
                assert hand.turn is seat, f"{card} is not {hand.turn}'s"
                hand.play(card)
        except IllegalMoveError:
            continue
        return hand
    raise AssertionError("No deal fits this play.")


def answer(bot, hand, seed=0):
    """What the bot does as South, with a card as its text."""
    assert hand.turn is Seat.SOUTH
    move = bot.decide(View.of(hand.view(), seed=seed))
    return str(move) if isinstance(move, Card) else move
