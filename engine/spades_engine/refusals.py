"""Why a move is not allowed, in words that teach the rule."""

from typing import Final

from .cards import Card, format_cards
from .errors import IllegalMoveError
from .seats import Seat
from .view import Phase, SeatView

_WANTED: Final = {
    Phase.BLIND_NIL: "must first say whether it bids blind nil",
    Phase.BID: "is to bid",
    Phase.PLAY: "is to play a card",
}


def out_of_phase(seat: Seat, phase: Phase, attempt: str) -> IllegalMoveError:
    if phase is Phase.OVER:
        return IllegalMoveError("The hand is over.")
    return IllegalMoveError(f"{seat.name.title()} {attempt}, but {_WANTED[phase]}.")


def illegal_card(view: SeatView, card: Card) -> IllegalMoveError | None:
    """For a card that is not among the legal ones. None if it is a revoke that may stand."""
    if not (fault := why_illegal(view, card)):
        return None
    return IllegalMoveError(
        f"{view.seat.name.title()} played {card}, but {fault}. "
        f"Legal: {format_cards(view.legal_cards)}."
    )


def why_illegal(view: SeatView, card: Card) -> str:
    """The same in a few words, which are empty for a revoke that may stand."""
    led = view.trick.suit
    if card not in view.cards:
        return "does not hold it"
    if view.rules.is_opening(view.trick_number):
        return "the first trick takes the lowest club, or else the lowest of the next suit"
    if led is None:
        return "spades are not broken"
    return f"{led.name.lower()} were led" if view.rules.revoke == "forfeit" else ""
