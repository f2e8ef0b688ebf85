"""Why a move cost what it did: the coach's name for it if one fits, and what the play-outs show."""

from collections.abc import Iterator, Sequence
from typing import Final

from spades_arena.judge import MoveValue, Outlook
from spades_engine import Bid, Card, Seat, SeatView, Side
from spades_engine.hand import Choice
from spades_engine.scores import BAG_LIMIT, BAG_PENALTY, NIL_POINTS, POINTS_A_TRICK

from ..coach.findings import Advice
from ..coach.review import advice_on

_LEAST_POINTS: Final = 1.5
_MOST_EFFECTS: Final = 2


def explain(
    view: SeatView, played: MoveValue, values: Sequence[MoveValue]
) -> tuple[str | None, str]:
    """The name of the mistake, if it has one, and some sentences. They may be none."""
    best, sentences = values[0], []
    if isinstance(played.move, Card) and played.move not in view.legal_cards:
        return None, "A revoke loses the side all its plus points for the hand."
    if advice := _fitting_advice(view, played, values):
        sentences.append(advice.why)
    if played.outlook and best.outlook:
        effects = sorted(_effects(view, played, best, played.outlook, best.outlook), reverse=True)
        said = [words for points, words in effects[:_MOST_EFFECTS] if points >= _LEAST_POINTS]
        if said:
            sentences.append(f"With {_spoken(best)}, {', and '.join(said)}.")
    return advice and str(advice.kind), " ".join(sentences)


def _fitting_advice(
    view: SeatView, played: MoveValue, values: Sequence[MoveValue]
) -> Advice | None:
    """It fits only if the coach's own remedy would have saved most of the cost."""
    advice = advice_on(view, played.move)
    costs = {str(value.move): value.cost for value in values}
    return advice if advice and costs[advice.better] <= played.cost / 2 else None


def _spoken(value: MoveValue) -> str:
    if isinstance(value.move, bool):
        return "a blind nil" if value.move else "a look at the cards"
    return (
        f"a bid of {value.move}" if isinstance(value.move, Bid) and value.move else str(value.move)
    )


def _effects(
    view: SeatView, played: MoveValue, best: MoveValue, old: Outlook, new: Outlook
) -> Iterator[tuple[float, str]]:
    """What the best move does better, each with roughly what that is worth in points."""
    bid, better = played.move, best.move
    own = view.seat
    if _is_nil(better):
        yield NIL_POINTS, f"{own.name.title()} takes no trick {new.nils[own]:.0%} of the time"
    elif _is_nil(bid):
        yield NIL_POINTS, f"no points ride on a nil that fails {1 - old.nils[own]:.0%} of the time"
    elif isinstance(bid, Bid) and isinstance(better, Bid) and better > bid:
        more, made = POINTS_A_TRICK * (better - bid), new.contracts[view.side]
        yield more, f"the contract is worth {more} more and is made {made:.0%} of the time"

    for seat in Seat:
        if view.bids[seat] == 0:
            gain = _for(view, seat.side) * (new.nils[seat] - old.nils[seat])
            change = _change(old.nils[seat], new.nils[seat])
            yield 2 * NIL_POINTS * gain, f"{seat.name.title()}'s nil is made {change}"
    for side in Side:
        sign, whose = _for(view, side), "the" if side is view.side else "the opponents'"
        stake = 2 * POINTS_A_TRICK * max(view.contract(side), 5 * (None in view.bids))
        gain = sign * (new.contracts[side] - old.contracts[side])
        change = _change(old.contracts[side], new.contracts[side])
        yield stake * gain, f"{whose} contract is made {change}"
        who = "the side takes" if side is view.side else "the opponents take"
        bags = f"{who} {new.bags[side]:.1f} bags on average instead of {old.bags[side]:.1f}"
        yield BAG_PENALTY / BAG_LIMIT * sign * (old.bags[side] - new.bags[side]), bags


def _is_nil(move: Choice) -> bool:
    return move is True or (isinstance(move, Bid) and move.is_nil)


def _for(view: SeatView, side: Side) -> int:
    return 1 if side is view.side else -1


def _change(old: float, new: float) -> str:
    return f"{new:.0%} of the time instead of {old:.0%}"
