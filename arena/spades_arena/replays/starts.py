"""A hand that starts from another table's score, as in a comparison by hands."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from spades_engine import Deal, Game, Hand

ScoresFrom: TypeAlias = Literal["first-game", "other-match"]
"""Whose scores a replay's games follow: each second game its pair's first, or all another file."""


def start_hand_from(game: Game, deal: Deal, totals: Sequence[int], bags: Sequence[int]) -> Hand:
    """It follows a finished hand, even one that would have ended the game."""
    last = game.hands[-1]
    hand = Hand(
        game.rules, deal, last.dealer.left, number=last.number + 1, totals=totals, bags=bags
    )
    game.hands.append(hand)
    return hand


def carries_on(last: Hand, hand: Hand) -> bool:
    """Whether the hand starts from the score that the last one left."""
    north_south, east_west = last.scores()
    left = (north_south.total, east_west.total), (north_south.bags, east_west.bags)
    return (hand.totals, hand.bags) == left
