import re
from random import Random

from spades_engine import Deal, Hand, Rules, Seat
from tests.arena.bots.house.games import move
from tests.checkout import ROOT

PAGE = ROOT / "docs" / "strategy.md"


def test_the_example_bot_plays_a_hand():
    (source,) = re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
    names = {"__name__": "example"}
    exec(source, names)
    hand = Hand(Rules(), Deal.shuffled(Random(0)), Seat.WEST)
    while not hand.is_over:
        move(hand, names["Sampler"]())
    assert sum(hand.tricks_taken) == 13
