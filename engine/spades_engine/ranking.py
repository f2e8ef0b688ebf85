"""Which suit a card belongs to in play, and which card beats which."""

from collections.abc import Sequence
from typing import Final, TypeAlias

from .cards import DECK, Card, Rank, Suit
from .masks import CardMask, cards_in, mask_of

_TRUMP_BONUS: Final = 100

TrickOrder: TypeAlias = tuple[CardMask, tuple[int, ...]]
"""The suit to follow, and each card's power. The first card of the highest power wins."""


class Ranking:
    """Tables built once, each indexed by `card.index`."""

    __slots__ = ("opening", "strength", "suit_masks", "suit_of", "tricks")

    def __init__(self, *, diamond_two_trump: bool) -> None:
        suit_of = [card.suit for card in DECK]
        strength = [int(card.rank) for card in DECK]
        if diamond_two_trump:
            two, ace = Card("2D").index, Card("AS").index
            suit_of[two] = Suit.SPADES
            strength[two], strength[ace] = Rank.KING + 1, Rank.KING + 2
        self.suit_of = tuple(suit_of)
        self.strength = tuple(strength)
        self.suit_masks = tuple(
            mask_of(card for card in DECK if suit_of[card.index] is suit) for suit in Suit
        )
        by_suit_led = [self._trick(led, Suit.SPADES) for led in Suit]
        self.tricks = tuple(by_suit_led[suit] for suit in suit_of)
        """By the card that is led."""
        self.opening = self._trick(Suit.CLUBS, None)

    def _trick(self, led: Suit, trumps: Suit | None) -> TrickOrder:
        return self.suit_masks[led], tuple(
            strength + _TRUMP_BONUS if suit is trumps else strength if suit is led else -1
            for suit, strength in zip(self.suit_of, self.strength, strict=True)
        )

    def best(self, trick: Sequence[Card], *, is_opening: bool) -> int:
        """The position of the card that wins a trick, or is winning an unfinished one."""
        _, power = self.opening if is_opening else self.tricks[trick[0].index]
        best, most, place = 0, -2, 0
        for card in trick:
            if power[card.index] > most:
                best, most = place, power[card.index]
            place += 1  # noqa: SIM113 - This runs for most cards that most bots consider.
        return best

    def opening_card(self, held: CardMask) -> Card:
        """The lowest club; lacking clubs the lowest diamond, then heart, then spade."""
        return min(cards_in(held), key=self.height)

    def height(self, card: Card) -> tuple[Suit, int]:
        return self.suit_of[card.index], self.strength[card.index]


PLAIN: Final = Ranking(diamond_two_trump=False)
DIAMOND_TWO_TRUMP: Final = Ranking(diamond_two_trump=True)
