"""A house bot's play may change only with its version, since a server rates each version by itself.

After raising a version, store its moves with `python -m tests.arena.bots.house.test_versions`.
That never rewrites a version that is stored.
"""

from string import ascii_letters

import pytest

from spades_arena.bots.house.catalogue import HOUSE_BOTS
from spades_engine import Seat
from spades_protocol import View
from tests.arena.bots.house.games import play_game
from tests.arena.bots.house.test_transcripts import FOLDER, RULES, SEEDS

STORED = FOLDER / "moves.txt"


def moves_of(bot):
    """A letter for each of its moves in two seats of the stored games."""
    letters = []
    for name, rules in RULES.items():
        for finished in play_game("textbook", "textbook", SEEDS[name], rules).hands:
            hand = finished.rewound()
            for made in finished.history:
                if hand.turn in (Seat.SOUTH, Seat.WEST) and len(hand.legal_moves) > 1:
                    tried = hand.copy()
                    tried.move(bot().decide(View.of(hand.view(), seed=len(letters))))
                    letters.append(ascii_letters[hand.legal_moves.index(tried.history[-1])])
                hand.move(made)
    return "".join(letters)


def stored():
    return dict(line.split() for line in STORED.read_text().splitlines())


def changes(bot, label):
    return sum(a != b for a, b in zip(moves_of(bot), stored()[label], strict=True))


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[pytest.mark.slow] * (name in ("search", "champion")))
        for name in HOUSE_BOTS
    ],
)
def test_it_plays_as_this_version_always_has(name):
    bot = HOUSE_BOTS[name]
    # Another processor's rounding tips the networks' close choices: 4 of the 614 without FMA.
    assert changes(bot.load(), bot.label) <= (9 if name == "champion" else 0)


def test_a_small_change_is_noticed():
    class BagShy(HOUSE_BOTS["novice"].load()):
        def bid(self, view):
            return super().bid(view) + (view.bags[view.side] >= 7)

    assert changes(BagShy, HOUSE_BOTS["novice"].label) > 0


if __name__ == "__main__":
    new = [bot for bot in HOUSE_BOTS.values() if bot.label not in stored()]
    with STORED.open("a") as file:
        file.writelines(f"{bot.label} {moves_of(bot.load())}\n" for bot in new)
