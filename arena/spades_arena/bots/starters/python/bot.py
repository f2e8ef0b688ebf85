"""A Spades bot. Try it with: arena play . house/novice

Ideas, roughly in order of profit:
- Stop winning tricks once the contract is made: ten bags cost 100 points.
- Bid nil (0) with no high cards, and protect a partner who did.
- Count cards: view.unseen_cards tells you when a king has become the highest.

Whatever you print during a decision is kept beside it in the replay.
"""

from spades_engine import Card, Rank, Suit
from spades_protocol import Bot, View, run


class MyBot(Bot):
    def bid(self, view: View) -> int:
        high_cards = sum(card.rank >= Rank.KING for card in view.cards)
        spades = sum(card.suit is Suit.SPADES for card in view.cards)
        return max(1, high_cards + max(0, spades - 3))

    def play(self, view: View) -> Card:
        cheapest_first = sorted(
            view.legal_cards, key=lambda card: (view.rules.is_trump(card), card.rank)
        )
        if not view.trick.cards:
            aces = [card for card in cheapest_first if card.rank is Rank.ACE]
            return (aces or cheapest_first)[0]
        winners = [card for card in cheapest_first if view.would_win(card)]
        if winners and view.trick.winner is not view.partner:
            return winners[0]
        return cheapest_first[0]


if __name__ == "__main__":
    run(MyBot)
