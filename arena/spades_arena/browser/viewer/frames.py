"""A hand as a list of frames: the deal, one for each decision, and then the score or the fault."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from spades_arena.replays.records import FaultRecord
from spades_engine import BLIND_NIL, Bid, Card, Hand, Phase, Seat, Side
from spades_engine.hand import Choice

from .places import DEAL, SCORE, Place, next_place
from .words import FAULTS, SIDE_NAMES, bid_name, card_name, seat_name


@dataclass(frozen=True, slots=True)
class Frame:
    """`before` is the position in which `seat` decided, and `after` the one that is drawn."""

    place: Place
    before: Hand
    after: Hand
    text: str
    seat: Seat | None = None
    move: Bid | Card | None = None
    is_fault: bool = False

    @property
    def breaks_spades(self) -> bool:
        return self.after.spades_broken and not self.before.spades_broken

    @property
    def is_revoke(self) -> bool:
        return isinstance(self.move, Card) and self.move not in self.before.legal_cards

    def as_dict(self) -> dict[str, Any]:
        """Whatever is false or empty is left out, which halves a page."""
        before, after = self.before, self.after
        is_card, is_deciding = isinstance(self.move, Card), self.seat is before.turn
        legal = sorted_cards(before, before.legal_cards) if is_deciding else []
        winning = (after.tricks[-1] if self.place.card == 4 else after.trick) if is_card else None
        optional = {
            "at": self.place.at,
            "seat": self.seat is not None and str(self.seat),
            "bid": isinstance(self.move, Bid) and bid_name(self.move),
            "played": is_card and str(self.move),
            "legal": legal,
            "legal_bids": is_deciding and _legal_bids(before),
            "forced": is_card and len(legal) == 1 and not self.is_revoke,
            "winning": winning and str(winning.winner),
            "broken": after.spades_broken,
            "breaks": self.breaks_spades,
            "revoke": self.is_revoke,
            "fault": self.is_fault,
            "unseen": not self.place.trick and [str(s) for s in Seat if not before.view(s).cards],
        }
        return {
            "order": self.place.order,
            "trick": self.place.trick,
            "card": self.place.card,
            "text": self.text,
            "taken": list(after.tricks_taken),
            "contracts": [sum(after.bids[seat] or 0 for seat in side.seats) for side in Side],
        } | {key: value for key, value in optional.items() if value}


def sorted_cards(hand: Hand, cards: Iterable[Card]) -> list[str]:
    """Trumps first and each suit from the top, as the rules rank them."""
    rules = hand.rules
    ordered = sorted(cards, key=lambda c: (rules.suit_of(c), rules.strength(c)), reverse=True)
    return [str(card) for card in ordered]


def frames(
    moves: Iterable[tuple[Hand, Choice]], last: Hand, fault: FaultRecord | None
) -> Iterator[Frame]:
    """`moves` has a position of its own before each move, and `last` is where they led."""
    moves = list(moves)
    positions = [*(hand for hand, _ in moves), last]
    first = positions[0]
    yield Frame(DEAL, first, first, f"{seat_name(first.dealer)} deals hand {first.number}.")
    for (before, move), after in zip(moves, positions[1:], strict=True):
        yield _decision(before, move, after)
    if last.is_over:
        points = zip(SIDE_NAMES.values(), last.scores(), strict=True)
        text = " ".join(f"{side} score {s.points}, for a total of {s.total}." for side, s in points)
        yield Frame(SCORE, last, last, text)
    elif fault is not None:
        text = f"{seat_name(fault.seat)} {FAULTS[fault.kind]} and forfeits the game."
        yield Frame(next_place(last), last, last, text, fault.seat, is_fault=True)


def _decision(before: Hand, move: Choice, after: Hand) -> Frame:
    place, seat, name = next_place(before), before.turn, seat_name(before.turn)
    if move is False:
        return Frame(place._replace(at="offer"), before, after, f"{name} declines blind nil.", seat)
    if not isinstance(move, Card):
        bid = BLIND_NIL if move is True else move
        return Frame(place, before, after, f"{name} bids {bid_name(bid)}.", seat, bid)

    text = f"{name} {'leads' if place.card == 1 else 'plays'} {card_name(move)}"
    if move not in before.legal_cards:
        text += ", a revoke"
    text += "."
    if after.spades_broken and not before.spades_broken:
        text += " Spades are broken."
    if place.card == 4:
        text += f" {seat_name(after.turn)} takes the trick."
    return Frame(place, before, after, text, seat, move)


def _legal_bids(hand: Hand) -> str:
    if hand.phase is Phase.BLIND_NIL:
        return "blind nil, or see the cards first"
    numbers = [bid for bid in hand.legal_bids if not bid.is_nil]
    nil = "nil, or " * (len(numbers) < len(hand.legal_bids))
    return f"{nil}{numbers[0]} to {numbers[-1]}" if numbers else ""
