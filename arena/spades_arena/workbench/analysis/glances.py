"""Valuing every decision of many games at once, by the judge's networks and with no rollouts.

The hands are played side by side in the judge's arrays, so a network is called once for each of a
hand's 56 moves, however many hands there are. It is shown only what the seat to move knew.
"""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Final, TypeAlias

import numpy as np

from spades_arena.judge import MoveValue, chances_of_winning
from spades_arena.judge.card_features import choices_in
from spades_arena.judge.history import moves_of
from spades_arena.judge.networks import trained
from spades_arena.judge.playouts import Playouts
from spades_arena.judge.policy import bid_merits, blind_merits, card_merits
from spades_arena.judge.slots import holding_of, slots_of
from spades_arena.judge.worth import POINTS_SHARE, chance_a_point
from spades_engine import DECK, Hand, Phase, Seat, SeatView
from spades_engine.hand import Choice

from .choices import PlayedGame
from .grading import CLEAR_ERRORS, LEAST_COSTS, grade_move, judgement_of, kind_of, listed_bids
from .records import Alternative, JudgedDecision, Judgement, MoveName

_Merits: TypeAlias = list[float]
"""For a bid, the merits of nil to 13 and then of going blind. For a card, one for each slot."""

_CARDS: Final = tuple(map(str, DECK))
_WORTH_A_NAME: Final = LEAST_COSTS["inaccuracy"]
_DOUBT_BY_TRICK: Final = (4, 2, 2, 2, 2, 2, 3, 4, 5, 6, 7, 8, 8, 8)
_DOUBT_A_POINT: Final = 0.3
"""A glance's standard error, in points: the least, and the more for each point of gap."""


def glance_at(games: Sequence[PlayedGame]) -> list[list[JudgedDecision]]:
    """Each game's decisions, in order. The games have the same rules."""
    hands = [hand for played in games for hand in played.game.hands]
    if not hands:
        return [[] for _ in games]
    before = chances_of_winning(
        hands[0].rules,
        [hand.totals for hand in hands],
        [hand.bags for hand in hands],
        [hand.dealer for hand in hands],
        hand_number=[hand.number for hand in hands],
    )
    stages, slopes, first = list(_merits(hands)), chance_a_point(before).tolist(), 0
    judged = []
    for played in games:
        decisions = []
        for chosen in played.choices:
            view = chosen.view
            row = first + view.hand_number - 1
            merits = stages[len(view.played) + 4 - view.bids.count(None)][row].tolist()
            decisions.append(chosen.judged(_judgement(view, chosen.move, merits, slopes[row])))
        judged.append(decisions)
        first += len(played.game.hands)
    return judged


def _merits(hands: Sequence[Hand]) -> Iterator[np.ndarray]:
    """For each move in turn, a row for each hand. A hand that was cut short goes on anyhow."""
    rules, count = hands[0].rules, len(hands)
    # The arrays have one dealer, so each table is turned until West deals.
    seats = [[Seat((hand.dealer + step) % 4) for step in (1, 2, 3, 4)] for hand in hands]
    turned = list(zip(hands, seats, strict=True))
    playouts = Playouts.dealt(
        rules,
        np.stack([[holding_of(hand.deal[s], rules) for s in order] for hand, order in turned], 2),
        Seat.WEST,
        np.transpose([[hand.totals[s.side] for s in order[:2]] for hand, order in turned]),
        np.transpose([[hand.bags[s.side] for s in order[:2]] for hand, order in turned]),
        np.array([hand.number for hand in hands]),
    )
    recorded = np.full((count, 56), -1, np.int16)
    for row, hand in enumerate(hands):
        moves = moves_of(hand.view())
        recorded[row, : len(moves)] = moves
    for made in recorded.T:
        if playouts.is_bidding:
            yield np.column_stack(
                [bid_merits(trained(), playouts), blind_merits(trained(), playouts)]
            )
        else:
            yield _card_merits(playouts)
        anyhow = 1 if playouts.is_bidding else playouts.lowest_legal_cards()
        playouts.move(np.where(made < 0, anyhow, made).astype(np.int16))


def _card_merits(playouts: Playouts) -> np.ndarray:
    """Cards that are equals share the merit of the lowest."""
    choices, by_slot = choices_in(playouts), np.zeros((len(playouts), 64), np.float32)
    merits = card_merits(trained(), playouts.place, choices)
    choice, strength = np.nonzero(choices.equals[:, None] >> np.arange(14) & 1)
    by_slot[choices.hands[choice], (choices.slots[choice] & ~15) + strength] = merits[choice]
    return by_slot


def _judgement(view: SeatView, move: Choice, merits: _Merits, slope: float) -> Judgement:
    """Nearly every move costs too little to grade, and for those this is all the work there is."""
    moves: list[tuple[float, Choice, MoveName]]
    if view.legal_cards:
        if move not in view.legal_cards:
            return grade_move(view, move)  # The networks know nothing of revokes.
        slots = slots_of(view.rules)
        moves = [(merits[slots[c.index]], c, _CARDS[c.index]) for c in view.legal_cards]
    elif view.phase is Phase.BID:
        moves = [(merits[bid], bid, int(bid) or "nil") for bid in view.legal_bids]
    else:
        moves = [(0.0, False, "look"), (merits[-1], True, "blind-nil")]
    moves.sort(key=itemgetter(0), reverse=True)
    (most, best, best_name), doubt = moves[0], _DOUBT_BY_TRICK[view.trick_number]
    values: list[Alternative] = []
    gaps = [(most - merit) / (1 + POINTS_SHARE) for merit, _, _ in moves]
    for gap, (_, each, name) in zip(gaps, moves, strict=True):
        # To five places, in a tenth of the time of `round`.
        cost = int(1e5 * slope * gap + 0.5) / 1e5
        error = int(1e5 * slope * (doubt + _DOUBT_A_POINT * gap) + 0.5) / 1e5 if gap else 0.0
        values.append({"move": name, "cost": min(cost, 1.0), "error": error})
        if each is move:
            played, points = values[-1], gap
    if played["cost"] > CLEAR_ERRORS * played["error"] or played["cost"] >= _WORTH_A_NAME:
        in_full = (
            MoveValue(each, value["cost"], value["error"], gap, None, 0, None)
            for (_, each, _), value, gap in zip(moves, values, gaps, strict=True)
        )
        return judgement_of(view, move, list(in_full), is_named=True)
    if not played["cost"]:
        best, best_name = move, played["move"]
    return {
        "move": played["move"],
        "best": best_name,
        "cost": played["cost"],
        "error": played["error"],
        "points": int(100 * points + 0.5) / 100,
        "grade": None,
        "kind": kind_of(view, move, best),
        "mistake": None,
        "why": "",
        "guesses": 0,
        "values": values if view.legal_cards else listed_bids(values, played),
    }
