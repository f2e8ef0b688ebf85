"""The page on which a position is set up, drawn and judged."""

from typing import Any, Final

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from spades_engine import Seat, SeatView, SpadesError, format_position, parse_position

from ..actions.rate_limits import RateLimit
from ..queries.positions import opinions_of
from .accounts.visitors import client_address

_ASKING: Final = RateLimit("positions", 120, 10)
_EXAMPLES: Final = {
    "an opening bid": "seat=S dealer=E cards=AS,KS,7S,4S,AH,9H,3H,KD,8D,2D,QC,6C,5C",
    "third to play": "seat=S dealer=W cards=7S,4S,AH,9H,3H,KD,8D,2D,AC,QC,6C,5C,2C "
    "bids=N3,E3,S4,W2 played=KC,4C",
}


def position_page(request: HttpRequest) -> HttpResponse:
    """A line's own keys also serve as the address's: `?seat=S&dealer=E&cards=...`."""
    by_key = " ".join(f"{key}={value}" for key, value in request.GET.items())
    typed = request.GET.get("position", by_key if "dealer" in request.GET else "").strip()
    context: dict[str, Any] = {"line": typed, "examples": _EXAMPLES}
    try:
        view = parse_position(typed) if typed else None
    except SpadesError as error:
        return render(request, "positions/position.html", context | {"error": error}, status=400)
    if view:
        _ASKING.spend(request.user.pk or client_address(request))
        line = format_position(view)
        context |= {"line": line, "opinions": opinions_of(line), **_drawing(view)}
    return render(request, "positions/position.html", context)


def _drawing(view: SeatView) -> dict[str, Any]:
    rules = view.rules
    cards = sorted(view.cards, key=lambda c: (rules.suit_of(c), rules.strength(c)), reverse=True)
    seats = [
        {
            "letter": str(seat),
            "name": seat.name.title(),
            "bid": view.bids[seat],
            "took": view.tricks_taken[seat],
            "card": view.trick.card_of(seat),
            "is_to_move": seat is view.seat,
            "deals": seat is view.dealer,
        }
        for seat in Seat
    ]
    return {
        "view": view,
        "seats": seats,
        "cards": [(card, view.legal_cards and card not in view.legal_cards) for card in cards],
    }
