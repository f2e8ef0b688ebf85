"""The tables of docs/rules.md say what the engine does."""

import re

from spades_engine import RULE_SETS, Bid, Rules, score_side
from tests.checkout import ROOT

PAGE = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")
ROWS = [re.findall(r"\| `?(.*?)`? (?=\|)", line) for line in PAGE.splitlines() if line[:1] == "|"]


def test_every_option_is_listed_with_its_value_in_each_rule_set():
    listed = {row[0]: row[2:5] for row in ROWS if len(row) == 6}
    assert listed["Option"] == list(RULE_SETS)
    for option in Rules().as_dict():
        assert listed[option] == [str(getattr(each, option)).lower() for each in RULE_SETS.values()]


def test_the_worked_scores_are_right():
    examples = [row for row in ROWS if row and row[0].isdigit()]
    assert len(examples) == 7
    for bags, bids, tricks, points, bags_after, _ in examples:
        made, taken = map(Bid, bids.split("+")), map(int, tricks.split("+"))
        score = score_side(Rules(), list(made), list(taken), bags=int(bags))
        assert (score.points, score.bags) == (int(points), int(bags_after))
