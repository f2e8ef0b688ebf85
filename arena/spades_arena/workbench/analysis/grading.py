"""Judging one move. All that it is given is the seat's view, so hidden cards change nothing."""

from hashlib import blake2b
from typing import Final

from spades_arena.judge import Appraisal, MoveValue
from spades_engine import NIL, Card, SeatView, format_cards
from spades_engine.hand import Choice

from .explanations import explain
from .records import Alternative, Grade, Judgement, Kind, name_of

LEAST_COSTS: Final[dict[Grade, float]] = {"blunder": 0.04, "mistake": 0.01, "inaccuracy": 0.005}
LEAST_POINTS: Final = 20
"""So large a loss is a mistake even in a lopsided game, where it hardly moves the chance."""
CLEAR_ERRORS: Final = 2.0
"""A move is graded only if its cost is at least so many standard errors, and is a blunder only
if its cost is so many above a blunder's least."""

_WORTH_A_LOOK: Final = 0.008
_POINTS_WORTH_A_LOOK: Final = 4
_WORK: Final = (5000, 9000)
"""Cards played out in each round. A later round is only for a move whose grade is still open."""
_MOST_GUESSES: Final = 150
_RIVALS: Final = 2
_RIVALS_NEAR_THE_END: Final = 5
_FAR: Final = 1000
_SMALL_ENDING: Final = 90
"""With no more layouts than this, every move is played out on all of them."""
_BIDS_LISTED: Final = 5
_CONFIRMING_GUESSES: Final = (200, 300, 500)
_WIDEST_ERROR: Final = 0.15
"""As a share of a blunder's cost. More guesses are taken while the error is wider."""


def grade_move(view: SeatView, move: Choice, seed: str = "") -> Judgement:
    appraisal = Appraisal(view, _seed_for(view, seed))
    _look_closer(appraisal, view, move)
    first = _value_of(move, appraisal.values)
    if first.cost >= LEAST_COSTS["blunder"] and first.error:
        rivals = appraisal.contenders(_FAR)[:_RIVALS]
        # The first guesses are dropped: the move is here because they made it look bad.
        appraisal = Appraisal(view, _seed_for(view, f"{seed}|again"))
        _confirm(appraisal, move, rivals)
    return judgement_of(view, move, appraisal.values)


def judgement_of(
    view: SeatView, move: Choice, values: list[MoveValue], *, is_named: bool = False
) -> Judgement:
    """`values` are best first. With `is_named`, it is explained even if too unsure to grade."""
    played = _value_of(move, values)
    best = values[0] if played.cost else played
    grade = grade_of(played)
    mistake, why = explain(view, played, values) if grade or is_named else (None, "")
    listed = [
        Alternative(move=name_of(each.move), cost=round(each.cost, 5), error=round(each.error, 5))
        for each in values
    ]
    own = next(each for each, value in zip(listed, values, strict=True) if value is played)
    return Judgement(
        move=own["move"],
        best=name_of(best.move),
        cost=own["cost"],
        error=own["error"],
        points=round(played.points, 2) if played.cost else 0,
        grade=grade,
        kind=kind_of(view, move, best.move),
        mistake=mistake,
        why=why,
        guesses=played.guesses,
        values=listed if view.legal_cards else listed_bids(listed, own),
    )


def listed_bids(values: list[Alternative], made: Alternative) -> list[Alternative]:
    best = values[:_BIDS_LISTED]
    return best if made in best else [*best, made]


def grade_of(value: MoveValue) -> Grade | None:
    if not value.cost or value.cost < CLEAR_ERRORS * value.error:
        return None
    cost = max(value.cost, LEAST_COSTS["mistake"] * (value.points >= LEAST_POINTS))
    grade = next((grade for grade, least in LEAST_COSTS.items() if cost >= least), None)
    is_unproven = grade == "blunder" and cost - CLEAR_ERRORS * value.error < LEAST_COSTS[grade]
    return "mistake" if is_unproven else grade


def _look_closer(appraisal: Appraisal, view: SeatView, move: Choice) -> None:
    """Play-outs are spent where they may change a grade. Elsewhere the first opinion stands."""
    is_revoke = isinstance(move, Card) and move not in view.legal_cards
    if not is_revoke and len(appraisal.contenders(_FAR)) == 1:
        return
    if 0 < len(view.cards) <= 3 and appraisal.layouts <= _SMALL_ENDING:
        appraisal.try_out([move, *view.legal_cards], _SMALL_ENDING)
        return
    may_decide = appraisal.is_near_the_end and not view.legal_cards
    is_weighty = is_revoke or may_decide or move is NIL or move is True
    if not (is_weighty or (view.legal_cards and appraisal.is_doubtful)):
        glance = _value_of(move, appraisal.values)
        if glance.cost <= _WORTH_A_LOOK and glance.points <= _POINTS_WORTH_A_LOOK:
            return
    for work, rivals in zip(
        _WORK, (_RIVALS_NEAR_THE_END if may_decide else _RIVALS, _RIVALS), strict=True
    ):
        moves = list(dict.fromkeys([move, *appraisal.contenders(_FAR)[:rivals]]))
        appraisal.try_out(moves, min(appraisal.guesses_for(len(moves), work), _MOST_GUESSES))
        played = _value_of(move, appraisal.values)
        is_large = played.cost >= LEAST_COSTS["mistake"] or played.points >= LEAST_POINTS
        if grade_of(played) or not is_large or played.cost < played.error:
            return


def _confirm(appraisal: Appraisal, move: Choice, rivals: list[Choice]) -> None:
    """Play out until the move is a blunder whose cost is well known, or is unlikely to be one."""
    for guesses in _CONFIRMING_GUESSES:
        appraisal.try_out([move, *rivals], guesses)
        played = _value_of(move, appraisal.values)
        is_settled = grade_of(played) == "blunder" and played.error <= _WIDEST_ERROR * played.cost
        if is_settled or not played.error or played.cost + played.error < LEAST_COSTS["blunder"]:
            return


def _value_of(move: Choice, values: list[MoveValue]) -> MoveValue:
    return next(value for value in values if value.move == move)


def _seed_for(view: SeatView, seed: str) -> int:
    """Never the decision's own seed, with which the champion would only agree with itself."""
    known = f"{seed}|{view.seat}|{format_cards(view.cards)}|{view.bids}|{format_cards(view.played)}"
    return int.from_bytes(blake2b(known.encode(errors="surrogatepass"), digest_size=8).digest())


def kind_of(view: SeatView, move: Choice, best: Choice) -> Kind:
    if not (isinstance(move, Card) and isinstance(best, Card)):
        return "nil" if isinstance(move, bool) or 0 in (move, best) else "bid"
    if not (place := len(view.played) % 4):
        return "lead"
    if view.rules.suit_of(view.legal_cards[0]) is view.rules.suit_of(view.played[-place]):
        return "follow"
    return "trump" if view.rules.is_trump(move) or view.rules.is_trump(best) else "discard"
