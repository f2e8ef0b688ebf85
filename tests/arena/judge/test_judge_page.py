import re
from random import Random

import pytest

from spades_arena import judge
from spades_engine import Deal, Hand, Rules, Seat
from tests.arena.bots.house.games import house_bot, move
from tests.checkout import ROOT

PAGE = (ROOT / "docs" / "judge.md").read_text(encoding="utf-8")


def test_the_page_lists_exactly_the_public_names():
    table = PAGE.split("| Name | Gives |")[1].split("\n\n")[0]
    assert sorted(re.findall(r"^\| `(\w+)", table, re.MULTILINE)) == sorted(judge.__all__)


@pytest.mark.slow
def test_the_example_bot_plays_a_hand():
    (source,) = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    names = {"__name__": "example"}
    exec(source, names)
    hand = Hand(Rules(), Deal.shuffled(Random(0)), Seat.WEST)
    while not hand.is_over:
        move(hand, names["Searcher"]() if hand.turn is Seat.SOUTH else house_bot("textbook"))
    assert sum(hand.tricks_taken) == 13
