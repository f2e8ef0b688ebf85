"""A view as numbers, and a move as one number: the same in training and on a ladder.

docs/learning.md describes the layout. Trained weights depend on it, so it never changes.
"""

from collections.abc import Mapping
from itertools import accumulate
from types import MappingProxyType
from typing import Final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from spades_engine import BLIND_NIL, DECK, Bid, Card, Phase, Rules, SeatView
from spades_engine.hand import Choice

__all__ = ["ACTIONS", "LAYOUT", "SIZE", "action_mask", "action_of", "encode", "move_of"]

_SIZES: Final = {
    "cards": 52,
    "played": 4 * 52,
    "trick": 4 * 52,
    "voids": 4 * 4,
    "bids": 4 * 15,
    "tricks_taken": 4 * 14,
    "dealer": 4,
    "leader": 4,
    "phase": 3,
    "spades_broken": 1,
    "bags": 2 * 10,
    "switches": 7,
    "score": 7,
}
LAYOUT: Final[Mapping[str, slice]] = MappingProxyType(
    {
        name: slice(end - size, end)
        for (name, size), end in zip(_SIZES.items(), accumulate(_SIZES.values()), strict=True)
    }
)
SIZE: Final = sum(_SIZES.values())
ACTIONS: Final = 68

_PLAYED, _TRICK, _VOIDS, _BIDS, _TAKEN, _DEALER, _LEADER, _PHASE, _BROKEN, _BAGS, _SWITCHES = (
    part.start for part in list(LAYOUT.values())[1:-1]
)
_SCORE: Final = LAYOUT["score"].start
_FIRST_BID, _GO_BLIND, _LOOK = 52, 66, 67
_PHASES: Final = (Phase.BLIND_NIL, Phase.BID, Phase.PLAY)
_BLIND_NIL, _BID, _PLAY = _PHASES
_MOVES: Final[tuple[Choice, ...]] = (*DECK, *map(Bid, range(14)), True, False)
_SUITS: Final = {
    switch: [int(Rules(diamond_two_trump=switch).suit_of(card)) for card in DECK]
    for switch in (False, True)
}


def encode(view: SeatView) -> NDArray[np.float32]:
    """`SIZE` numbers from -1 to 1. Seats are counted clockwise from the one that sees."""
    me, rules, played = int(view.seat), view.rules, view.played
    marks, suits = bytearray(SIZE), _SUITS[rules.diamond_two_trump]
    for card in view.cards:
        marks[card.index] = 1
    finished, place = len(played) & ~3, 0
    for start, leader in zip(range(0, len(played), 4), view.leaders, strict=False):
        block, place = _PLAYED if start < finished else _TRICK, (leader - me) & 3
        # In the low-club opening, a seat that plays no club has none, whatever was led.
        led = suits[played[start].index] if start or not rules.low_club_opening else 0
        for card in played[start : start + 4]:
            index = card.index
            marks[block + 52 * place + index] = 1
            if suits[index] != led:
                marks[_VOIDS + 4 * place + led] = 1
            place = (place + 1) & 3
    for place in range(4):
        seat = (me + place) & 3
        if (bid := view.bids[seat]) is not None:
            marks[_BIDS + 15 * place + (14 if bid is BLIND_NIL else bid)] = 1
        marks[_TAKEN + 14 * place + view.tricks_taken[seat]] = 1
    marks[_DEALER + ((view.dealer - me) & 3)] = marks[_LEADER + ((view.leaders[-1] - me) & 3)] = 1
    if view.phase in _PHASES:
        marks[_PHASE + _PHASES.index(view.phase)] = 1
    marks[_BROKEN] = view.spades_broken
    us, them = me & 1, ~me & 1
    marks[_BAGS + view.bags[us]] = marks[_BAGS + 10 + view.bags[them]] = 1
    marks[_SWITCHES:_SCORE] = (
        rules.nil,
        rules.blind_nil,
        rules.failed_nil_helps,
        rules.spades_broken_by == "ruff",
        rules.revoke == "no-score",
        rules.diamond_two_trump,
        rules.low_club_opening,
    )
    numbers = np.array(marks, np.float32)
    ours, theirs, floor = view.totals[us], view.totals[them], rules.losing_score
    numbers[_SCORE:] = (
        _scaled(rules.target - ours),
        _scaled(rules.target - theirs),
        1 if floor is None else _scaled(ours - floor),
        1 if floor is None else _scaled(theirs - floor),
        _scaled(ours - theirs),
        _scaled(rules.blind_nil_behind),
        1 / (rules.max_hands - view.hand_number + 1),
    )
    return numbers


def _scaled(points: int) -> float:
    return points / (abs(points) + 250)


def action_mask(view: SeatView) -> NDArray[np.int8]:
    """1 for each of the `ACTIONS` that is legal. All are 0 if it is another seat's turn."""
    mask = bytearray(ACTIONS)
    for card in view.legal_cards:
        mask[card.index] = 1
    for bid in view.legal_bids:
        mask[_FIRST_BID + bid] = 1
    if view.phase is _BLIND_NIL and view.seat == (view.dealer + 5 - view.bids.count(None)) & 3:
        mask[_GO_BLIND] = mask[_LOOK] = 1
    return np.frombuffer(mask, np.int8)


def move_of(action: ArrayLike) -> Choice:
    """What a bot returns to make that move. A batch of one action, as models give, will do."""
    number: object = action
    if not isinstance(number, int) and (batch := np.asarray(action)).size == 1:
        number = batch.item()
    if not isinstance(number, int) or not 0 <= number < ACTIONS:
        raise ValueError(f"An action is a whole number from 0 to {ACTIONS - 1}, not {action!r}.")
    return _MOVES[number]


def action_of(move: bool | int | str | Card, phase: Phase) -> int:
    """The action for whatever a bot may return in that phase."""
    if isinstance(move, Card):
        return move.index
    if phase is _BLIND_NIL:
        return _GO_BLIND if move else _LOOK
    return _FIRST_BID + Bid(move) if phase is _BID else Card(move).index
