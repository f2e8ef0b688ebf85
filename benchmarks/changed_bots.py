"""The bots of `benchmarks/verdicts.py`: house bots, each with one small change."""

from spades_arena.house.players.novice import Novice
from spades_arena.house.players.random import RandomBot
from spades_arena.house.players.search import Search, bids, plays
from spades_arena.house.players.textbook import Textbook
from spades_engine import Rank, Suit

_REMEMBERED = 50_000

# Even so, a hand of `house/search` takes a hundred times as long as one of `house/textbook`.
bids.GUESSES, plays.GUESSES = 24, 12


def remembering(bot, *, reads_bags=True):
    """It repeats what it decided at another table, so it plays as if the totals were the same."""
    moves = {}

    def recall(decide, self, view):
        key = view.seed, view.bids, view.played, view.bags if reads_bags else None
        if key not in moves:
            if len(moves) > _REMEMBERED:
                moves.clear()
            moves[key] = decide(self, view)
        return moves[key]

    methods = {
        "bid": lambda self, view: recall(bot.bid, self, view),
        "play": lambda self, view: recall(bot.play, self, view),
    }
    return type(bot.__name__, (bot,), methods)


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


TEXTBOOK = remembering(Textbook)
SEARCH = remembering(Search, reads_bags=False)
NOVICE = remembering(Novice)
CHANGES = {"bid": LowerBid, "lead": ShortLead, "nil": BolderNil, "bags": BagShy}

CASES = {
    **{f"textbook-{name}": (changed(TEXTBOOK, each), TEXTBOOK) for name, each in CHANGES.items()},
    "textbook-nothing": (TEXTBOOK, TEXTBOOK),
    **{f"search-{name}": (changed(SEARCH, each), SEARCH) for name, each in CHANGES.items()},
    "search-nothing": (SEARCH, SEARCH),
    "points-not-games": (changed(TEXTBOOK, LowerBid), changed(TEXTBOOK, Resigning)),
    "end-of-game": (changed(TEXTBOOK, Hasty), TEXTBOOK),
    "weak": (changed(RandomBot, SeldomFour), RandomBot),
    "far-apart": (TEXTBOOK, NOVICE),
}
"""The new bot and the old."""
