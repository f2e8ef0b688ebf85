"""The judge for a bot of your own, in the engine's terms: guess whole hands, and play them out."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import TypeAlias

import numpy as np

from spades_engine import Card, Hand, Phase, Rules, Seat, SeatView
from spades_engine.hand import Choice

from .appraisal import Appraisal, MoveValue
from .guesses import guess
from .history import moves_of
from .networks import trained
from .playouts import Playouts
from .policy import quick_moves
from .scoring import BLIND, bid_numbered
from .slots import card_at, cards_in, holding_of

Policy: TypeAlias = Callable[[SeatView], bool | int | str | Card]


def quick_move(view: SeatView) -> Choice:
    """The move that the judge would make at a glance, with no guessing and no chance."""
    return Appraisal(view).contenders(0)[0]


def move_values(view: SeatView, guesses: int = 100, *, seed: int | None = None) -> list[MoveValue]:
    """Every legal move, best first, each played out on the same guesses."""
    appraisal = Appraisal(view, seed)
    appraisal.try_out([value.move for value in appraisal.values], guesses)
    return appraisal.values


def guess_hands(view: SeatView, count: int, *, seed: int | None = None) -> list[Hand]:
    """Guesses at the whole position, each as often as the bids and the play make it likely.

    The seed is by default the view's own, if it has one.
    """
    if count < 1:
        raise ValueError(f"count must be at least 1, not {count}.")
    rng = np.random.default_rng(getattr(view, "seed", 0) if seed is None else seed)
    guessed, played = guess(view, count, rng), set(view.played)
    marks = (np.arange(count) + rng.random()) / count
    drawn = np.searchsorted(guessed.weights.cumsum()[:-1], rng.permutation(marks))
    holdings = (
        [[card for card in cards_in(held, view.rules) if card not in played] for held in deal]
        for deal in np.moveaxis(guessed.deals, 2, 0)[drawn]
    )
    return [Hand.from_view(view, each) for each in holdings]


def play_out(hands: Iterable[Hand], policy: Policy | None = None) -> list[Hand]:
    """Finished copies of the hands. `policy` moves for every seat, given that seat's view.

    Without one the quick player does, in all the hands at once: so give it many in one call.
    """
    copies = [hand.copy() for hand in hands]
    alike: dict[tuple[Rules, Seat, int], list[Hand]] = defaultdict(list)
    for hand in copies:
        while policy and not hand.is_over:
            move = hand.legal_cards[0] if len(hand.legal_cards) == 1 else policy(hand.view())
            hand.move(bool(move) if hand.phase is Phase.BLIND_NIL else move)
        if not hand.is_over:
            alike[hand.rules, hand.dealer, len(hand.played) - hand.bids.count(None)].append(hand)
    for group in alike.values():
        _finish_quickly(group)
    return copies


def _finish_quickly(hands: list[Hand]) -> None:
    """The hands have the same rules and dealer, and have had equally many moves."""
    rules = hands[0].rules
    playouts = Playouts.dealt(
        rules,
        np.stack([[holding_of(cards, rules) for cards in hand.deal] for hand in hands], axis=2),
        hands[0].dealer,
        np.transpose([hand.totals for hand in hands]),
        np.transpose([hand.bags for hand in hands]),
        np.array([hand.number for hand in hands]),
    )
    for moves in np.array([moves_of(hand.view()) for hand in hands], np.int16).T:
        playouts.move(moves)
    while not playouts.is_over:
        has_looked = np.array([hand.phase is Phase.BID for hand in hands])
        moves = quick_moves(trained(), playouts, has_looked)
        for hand, number in zip(hands, moves.tolist(), strict=True):
            if hand.phase is Phase.BLIND_NIL and number != BLIND:
                hand.move(False)
            hand.move(bid_numbered(number) if playouts.is_bidding else card_at(number, rules))
        playouts.move(moves)
