"""What the person sees after each move. All of it is made from their own seat's view."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Final, TypeAlias

from spades_engine import Card, Game, Hand, Seat, SeatView, Side, Trick
from spades_engine.refusals import why_illegal

from ..viewer.frames import sorted_cards
from ..viewer.score_sheet import score_line
from ..viewer.words import bid_name

PERSON: Final = Seat.SOUTH
Scene: TypeAlias = dict[str, Any]


class Follower:
    """The referee tells nobody of single moves, so they are made again on a hand of our own."""

    def __init__(self) -> None:
        self._hand: Hand | None = None
        self._sheet: list[dict[str, Any]] = []

    def catch_up(self, game: Game) -> Iterator[Scene]:
        """A scene for each deal and move since the last call."""
        for real in game.hands[self._hand.number - 1 if self._hand else 0 :]:
            if self._hand is None or self._hand.number != real.number:
                self._hand = real.rewound()
                yield self._scene(self._hand)
            for move in real.history[len(self._hand.history) :]:
                self._hand.move(move)
                if self._hand.is_over:
                    self._sheet.append({str(side): score_line(real, side) for side in Side})
                yield self._scene(self._hand)

    def _scene(self, hand: Hand) -> Scene:
        view = hand.view(PERSON)
        # A finished trick stays on the table until the next is led.
        tricks = [trick for trick in (*view.tricks, view.trick) if trick.cards]
        finished = view.tricks[:-1] if view.tricks and not view.trick.cards else view.tricks
        return {
            "hand": view.hand_number,
            "trick_number": view.trick_number,
            "phase": view.phase.value,
            "turn": None if hand.is_over else str(hand.turn),
            "spades_broken": view.spades_broken,
            "seats": {str(seat): _seat(view, seat) for seat in Seat},
            "cards": [
                {"card": card, "why_not": _why_not(view, Card(card))}
                for card in sorted_cards(hand, view.cards)
            ],
            "legal_bids": list(map(int, view.legal_bids)),
            "trick": _trick(tricks[-1]) if tricks else None,
            "last_trick": _trick((finished or view.tricks)[-1]) if view.tricks else None,
            "sheet": list(self._sheet),
        }


def _seat(view: SeatView, seat: Seat) -> dict[str, Any]:
    bid = view.bids[seat]
    return {
        "bid": None if bid is None else bid_name(bid),
        "tricks": view.tricks_taken[seat],
        "deals": seat is view.dealer,
    }


def _trick(trick: Trick) -> dict[str, Any]:
    return {
        "plays": [{"seat": str(seat), "card": str(card)} for seat, card in trick.plays],
        "winner": str(trick.winner) if len(trick.cards) == 4 else None,
    }


def _why_not(view: SeatView, card: Card) -> str:
    """A person is not offered a revoke, even where the rules would let one stand."""
    if not view.legal_cards or card in view.legal_cards:
        return ""
    return why_illegal(replace(view, rules=replace(view.rules, revoke="forfeit")), card)
