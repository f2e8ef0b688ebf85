"""The rules of partnership Spades. It needs only the standard library."""

from .bids import BLIND_NIL, NIL, Bid
from .cards import DECK, Card, Rank, Suit, format_cards, parse_cards
from .deals import Deal
from .errors import (
    IllegalMoveError,
    InvalidDealError,
    InvalidRulesError,
    SpadesError,
    UnreadableError,
)
from .game import EndReason, Game, GameResult
from .hand import Hand
from .positions import format_position, parse_position
from .rules import RULE_SETS, Rules
from .scores import Score, score_side
from .seats import Seat, Side
from .tricks import Trick
from .view import Phase, SeatView

__all__ = [
    "BLIND_NIL",
    "DECK",
    "NIL",
    "RULE_SETS",
    "Bid",
    "Card",
    "Deal",
    "EndReason",
    "Game",
    "GameResult",
    "Hand",
    "IllegalMoveError",
    "InvalidDealError",
    "InvalidRulesError",
    "Phase",
    "Rank",
    "Rules",
    "Score",
    "Seat",
    "SeatView",
    "Side",
    "SpadesError",
    "Suit",
    "Trick",
    "UnreadableError",
    "format_cards",
    "format_position",
    "parse_cards",
    "parse_position",
    "score_side",
]
