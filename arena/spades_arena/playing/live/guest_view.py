"""A seat's view as the JSON that a guest fetches, and back again. docs/table.md lists the keys."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from spades_engine import Bid, Card, Deal, Hand, Phase, Rules, Seat, SeatView

from .moves import move_named, names_in


def seen_from(hand: Hand, seat: Seat | None) -> SeatView:
    """With no seat it is a spectator's, who sees only what has been played."""
    if seat is None:
        return replace(hand.view(Seat.SOUTH), cards=(), legal_cards=(), legal_bids=())
    return hand.view(seat)


def encode_view(view: SeatView) -> dict[str, Any]:
    return {
        "hand_number": view.hand_number,
        "phase": view.phase.value,
        "dealer": str(view.dealer),
        "cards": list(map(str, view.cards)),
        "bids": [None if bid is None else str(bid) for bid in view.bids],
        "played": list(map(str, view.played)),
        "leaders": list(map(str, view.leaders)),
        "tricks_taken": list(view.tricks_taken),
        "totals": list(view.totals),
        "bags": list(view.bags),
        "spades_broken": view.spades_broken,
    }


def decode_view(given: Mapping[str, Any], rules: Rules) -> SeatView:
    legal = list(map(move_named, given["legal_moves"]))
    return SeatView(
        *(rules, given["hand_number"], Phase(given["phase"])),
        *(Seat.parse(given["seat"]), Seat.parse(given["dealer"]), tuple(map(Card, given["cards"]))),
        legal_cards=tuple(move for move in legal if isinstance(move, Card)),
        legal_bids=tuple(move for move in legal if isinstance(move, Bid)),
        bids=tuple(None if bid is None else Bid(bid) for bid in given["bids"]),
        played=tuple(map(Card, given["played"])),
        leaders=tuple(map(Seat.parse, given["leaders"])),
        tricks_taken=tuple(given["tricks_taken"]),
        totals=tuple(given["totals"]),
        bags=tuple(given["bags"]),
        spades_broken=given["spades_broken"],
    )


def encode_finished_hand(hand: Hand) -> dict[str, Any]:
    """All its cards have been played, so it hides nothing. The score is that before it."""
    assert hand.is_over
    return {
        "number": hand.number,
        "dealer": str(hand.dealer),
        "deal": [list(map(str, cards)) for cards in hand.deal],
        "moves": names_in([hand]),
        "totals": list(hand.totals),
        "bags": list(hand.bags),
    }


def decode_finished_hand(given: Mapping[str, Any], rules: Rules) -> Hand:
    deal = Deal([list(map(Card, cards)) for cards in given["deal"]])
    score = {name: given[name] for name in ("number", "totals", "bags")}
    hand = Hand(rules, deal, Seat.parse(given["dealer"]), **score)
    for name in given["moves"]:
        hand.move(move_named(name))
    return hand
