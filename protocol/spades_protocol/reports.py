"""What a bot can ask to be told after a hand or a game."""

from dataclasses import dataclass

from spades_engine import Bid, Card, EndReason, Seat, Side


@dataclass(frozen=True, slots=True, kw_only=True)
class FinishedHand:
    """Fields are indexed as in `View`. `totals` and `bags` are the sides' after this hand."""

    game_number: int
    hand_number: int
    seat: Seat
    dealer: Seat
    bids: tuple[Bid, ...]
    played: tuple[Card, ...]
    leaders: tuple[Seat, ...]
    tricks_taken: tuple[int, ...]
    points: tuple[int, ...]
    totals: tuple[int, ...]
    bags: tuple[int, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class FinishedGame:
    """`winner` is None for a draw."""

    game_number: int
    seat: Seat
    winner: Side | None
    reason: EndReason
    totals: tuple[int, ...]
