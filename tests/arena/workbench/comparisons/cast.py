"""Quick bots, whose games are short."""

from spades_engine import Rank, Rules, Suit
from spades_protocol import Bot

SHORT = Rules(target=120, losing_score=-100, max_hands=8)


class Counter(Bot):
    """It counts its honours, and always plays high."""

    def __init__(self, extra=0.0):
        self.extra = extra

    def bid(self, view):
        high = sum(card.rank >= Rank.KING for card in view.cards)
        long = max(sum(card.suit is Suit.SPADES for card in view.cards) - 3, 0)
        return min(max(1, int(high + long + self.extra + view.rng.random())), 13)

    def play(self, view):
        return max(view.legal_cards, key=lambda card: (card.suit is Suit.SPADES, card.rank))
