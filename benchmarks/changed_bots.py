"""The bots of `benchmarks/verdicts.py`: house bots, each with one small change."""

from typing import ClassVar

from spades_arena.bots.house.players.novice import Novice
from spades_arena.bots.house.players.random import RandomBot
from spades_arena.bots.house.players.search import Search, bids, plays
from spades_arena.bots.house.players.textbook import Textbook
from spades_engine import Rank, Suit

# Even so, a hand of `house/search` takes many times as long as one of `house/textbook`.
bids.GUESSES, plays.GUESSES = 48, 24


class RememberingSearch(Search):
    """It plays as `house/search`, but does not think again over a view that it has met."""

    moves: ClassVar = {}

    def _recalled(self, decide, view):
        key = view.seed, view.bids, view.played, view.totals, view.bags
        if key not in self.moves:
            self.moves[key] = decide(view)
        return self.moves[key]

    def bid(self, view):
        return self._recalled(super().bid, view)

    def play(self, view):
        return self._recalled(super().play, view)


class LowerBid:
    """It bids one fewer than five or more."""

    def bid(self, view):
        bid = super().bid(view)
        return bid - 1 if bid >= 5 else bid


class ShortLead:
    """Its opening lead is the lowest card of a singleton or doubleton."""

    def play(self, view):
        suits = [[card for card in view.legal_cards if card.suit is suit] for suit in Suit]
        short = [cards for cards in suits[: Suit.SPADES] if 0 < len(cards) <= 2]
        return min(short, key=len)[0] if short and not view.played else super().play(view)


class BolderNil:
    """It bids nil in place of 1, with no ace and no high spade."""

    def bid(self, view):
        bid = super().bid(view)
        limits = (Rank.TEN if card.suit is Suit.SPADES else Rank.KING for card in view.cards)
        is_low = all(card.rank <= limit for card, limit in zip(view.cards, limits, strict=True))
        return 0 if bid == 1 and is_low and view.bids[view.partner] != 0 else bid


class BagShy:
    """With seven bags or more, the second partner to bid adds one."""

    def bid(self, view):
        bid = super().bid(view)
        return bid + bool(0 < bid < 13 and view.bids[view.partner] and view.bags[view.side] >= 7)


class Hasty:
    """Near the target, the second partner to bid adds one."""

    def bid(self, view):
        bid = super().bid(view)
        is_near = view.totals[view.side] >= view.rules.target - 100
        return bid + bool(0 < bid < 13 and view.bids[view.partner] and is_near)


class Resigning:
    """It throws points away once a game is all but lost."""

    def bid(self, view):
        ours, theirs = view.totals[view.side], view.totals[view.side.opponents]
        return 13 if theirs >= max(view.rules.target - 100, ours + 170) else super().bid(view)


class SeldomFour:
    """Half of its bids of 4 become 3."""

    def bid(self, view):
        bid = super().bid(view)
        return 3 if bid == 4 and view.rng.random() < 0.5 else bid


def changed(bot, *changes):
    return type(bot.__name__, (*changes, bot), {})


SEARCH = RememberingSearch
CHANGES = {"bid": LowerBid, "lead": ShortLead, "nil": BolderNil, "bags": BagShy}

CASES = {
    **{f"textbook-{name}": (changed(Textbook, each), Textbook) for name, each in CHANGES.items()},
    "textbook-nothing": (Textbook, Textbook),
    **{f"search-{name}": (changed(SEARCH, each), SEARCH) for name, each in CHANGES.items()},
    "search-nothing": (SEARCH, SEARCH),
    "points-not-games": (changed(Textbook, LowerBid), changed(Textbook, Resigning)),
    "end-of-game": (changed(Textbook, Hasty), Textbook),
    "weak": (changed(RandomBot, SeldomFour), RandomBot),
    "far-apart": (Textbook, Novice),
}
"""The new bot and the old."""
