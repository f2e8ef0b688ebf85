"""A game as the list of its moves' names, which is how it is stored and how guests make them."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Final

from spades_arena.replays.seeds import SeededDeals
from spades_engine import Bid, Card, Game, Hand, Phase, Rules, SeatView, UnreadableError
from spades_engine.hand import Choice
from spades_protocol.v1 import spades_pb2 as pb

_CHOICES: Final = {"look": False, "blind-nil": True}


def name_of(move: bool | int | Card) -> str:
    if isinstance(move, bool):
        return "blind-nil" if move else "look"
    return str(move if isinstance(move, Card) else int(move))


def move_named(name: str) -> Choice:
    """As people type it: `as`, `10h`, `3` or `nil`. Raises `UnreadableError`."""
    word = name.strip().lower()
    if word in _CHOICES:
        return _CHOICES[word]
    try:
        return Bid(word) if word == "nil" or word.isdecimal() else Card(word)
    except UnreadableError:
        raise UnreadableError(f"{name[:20]!r} is no move. Send one of legal_moves.") from None


def answer_for(name: str) -> pb.Answer:
    move = move_named(name)
    if isinstance(move, Card):
        return pb.Answer(card=move.index + 1)  # type: ignore[arg-type]
    return pb.Answer(blind_nil=move) if isinstance(move, bool) else pb.Answer(bid=move)


def choices_in(view: SeatView) -> list[str]:
    """For the seat to move. A card that has no rival is none, since the referee plays it."""
    if view.phase is Phase.BLIND_NIL:
        return list(_CHOICES)
    return (
        [] if len(view.legal_cards) == 1 else [*map(name_of, view.legal_cards or view.legal_bids)]
    )


def names_in(hands: Iterable[Hand]) -> list[str]:
    return [name_of(move) for hand in hands for move in hand.history]


@lru_cache(maxsize=128)
def game_after(rules: Rules, seed: str, names: str) -> Game:
    """`names` have spaces between them. The next hand is dealt, if one is due. Do not change it."""
    deals = SeededDeals(seed)
    game = Game(rules, deals.first_dealer(1))
    hand = game.start_hand(deals.deal(1, 1))
    for name in names.split():
        hand.move(_READ(name))
        if hand.is_over and game.result is None:
            hand = game.start_hand(deals.deal(1, hand.number + 1))
    return game


def position_before(game: Game, turn: int) -> Hand | None:
    """None if that move, counted from 0, has yet to be made."""
    for hand in game.hands:
        if 0 <= turn < len(history := hand.history):
            earlier = hand.rewound()
            for move in history[:turn]:
                earlier.move(move)
            return earlier
        turn -= len(history)
    return None


_READ: Final = lru_cache(maxsize=128)(move_named)
