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
    led = view.trick.suit
    if card not in view.cards:
        fault = "does not hold it"
    elif view.rules.low_club_opening and view.trick_number == 1:
        fault = "the first trick takes the lowest club, or else the lowest of the next suit"
    elif led is None:
        fault = "spades are not broken"
    elif view.rules.revoke == "forfeit":
        fault = f"{led.name.lower()} were led"
    else:
        return None
    return IllegalMoveError(
        f"{view.seat.name.title()} played {card}, but {fault}. "
        f"Legal: {format_cards(view.legal_cards)}."
    )
