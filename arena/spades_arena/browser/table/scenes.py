"""What a person sees after each move. All of it is made from their own seat's view."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, TypeAlias

from spades_arena.playing.live.guest_view import seen_from
from spades_arena.text.printable import one_line
from spades_arena.text.rule_flags import describe_rules
from spades_engine import DECK, Card, Game, Hand, Rules, Seat, SeatView, Side, Suit, Trick
from spades_engine.refusals import why_illegal

from ..viewer.frames import sorted_cards
from ..viewer.score_sheet import score_line
from ..viewer.words import bid_name

Scene: TypeAlias = dict[str, Any]


def setting_of(rules: Rules, seat: Seat | None, names: Mapping[Seat, str]) -> dict[str, Any]:
    """What the page asks for first. The seed is not among it, since it tells the deals."""
    return {
        "seat": None if seat is None else str(seat),
        "names": {str(each): one_line(name) for each, name in names.items()},
        "rules": describe_rules(rules),
        "target": rules.target,
        "extra_trumps": [str(c) for c in DECK if rules.is_trump(c) and c.suit != Suit.SPADES],
    }


def count_scenes(game: Game) -> int:
    """There is one for each deal and each move."""
    return sum(1 + len(hand.history) for hand in game.hands)


def scenes_after(seen: int, game: Game, seat: Seat | None) -> Iterator[Scene]:
    """With no seat they are a spectator's."""
    sheet: list[dict[str, Any]] = []
    for real in game.hands:
        history, line = real.history, [_score_lines(real)] if real.is_over else []
        if seen <= len(history):
            hand = real.rewound()
            for made in range(len(history) + 1):
                if made:
                    hand.move(history[made - 1])
                if made >= seen:
                    yield _scene(hand, seat, sheet + line if hand.is_over else sheet)
        seen, sheet = seen - 1 - len(history), sheet + line


def _score_lines(hand: Hand) -> dict[str, Any]:
    return {str(side): score_line(hand, side) for side in Side}


def _scene(hand: Hand, seat: Seat | None, sheet: list[dict[str, Any]]) -> Scene:
    view = seen_from(hand, seat)
    done, under_way = view.tricks, view.trick
    # A finished trick stays on the table until the next is led.
    shown = under_way if under_way.cards else done[-1] if done else None
    earlier = done if under_way.cards else done[:-1] or done
    return {
        "hand": view.hand_number,
        "trick_number": view.trick_number,
        "phase": view.phase.value,
        "turn": None if hand.is_over else str(hand.turn),
        "spades_broken": view.spades_broken,
        "seats": {str(each): _seat(view, each) for each in Seat},
        "cards": [
            {"card": card, "why_not": _why_not(view, Card(card))}
            for card in sorted_cards(hand, view.cards)
        ],
        "legal_bids": list(map(int, view.legal_bids)),
        "trick": shown and _trick(shown),
        "last_trick": _trick(earlier[-1]) if earlier else None,
        "sheet": sheet,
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
