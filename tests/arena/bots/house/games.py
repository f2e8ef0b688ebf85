"""House bots playing each other in this process, with no referee."""

from random import Random

from spades_arena.bots.house.catalogue import HOUSE_BOTS
from spades_engine import Deal, Game, Rules, Seat, Side
from spades_protocol import View


def house_bot(name):
    return HOUSE_BOTS[name].load()()


def move(hand, bot, seed=0):
    if len(hand.legal_cards) == 1:
        hand.play(hand.legal_cards[0])
        return
    hand.move(bot.decide(View.of(hand.view(), seed=seed)))


def play_game(north_south, east_west, seed, rules=None):
    """The engine raises on an illegal move. One seed gives the same deals to any bots."""
    bots = house_bot(north_south), house_bot(east_west)
    deals, seeds = Random(f"deals {seed}"), Random(f"decisions {seed}")
    game = Game(rules or Rules(), deals.choice(list(Seat)))
    while game.result is None:
        hand = game.start_hand(Deal.shuffled(deals))
        while not hand.is_over:
            move(hand, bots[hand.turn.side], seeds.getrandbits(64))
    return game


def play_pairs(a, b, seeds, rules=None):
    """Each game, with the side that `a` sat on."""
    for seed in seeds:
        yield play_game(a, b, seed, rules), Side.NS
        yield play_game(b, a, seed, rules), Side.EW
