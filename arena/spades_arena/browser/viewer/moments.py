"""The moments of a hand that are worth jumping to."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, TypeAlias

from spades_arena.workbench.analysis.records import JudgedDecision
from spades_arena.workbench.coach import Finding
from spades_engine import Side

from .frames import Frame
from .places import SCORE
from .words import SIDE_NAMES, bid_name, seat_name

_Kind: TypeAlias = Literal["set", "nil", "bags", "fault", "coach"]


def moments(
    frames: Sequence[Frame],
    findings: Mapping[int, Finding],
    decisions: Mapping[int, JudgedDecision],
) -> Iterator[dict[str, Any]]:
    """The mappings are by a frame's order. No moment names a card, as a seat's view shows all."""
    for frame in frames:
        order = frame.place.order
        yield from _graded(frame, decisions.get(order))
        for kind, side, text in _moments_at(frame, frames[-1], findings.get(order)):
            yield {"kind": kind, "order": order, "side": str(side), "text": text}


def _graded(frame: Frame, decision: JudgedDecision | None) -> Iterator[dict[str, Any]]:
    if decision and decision["grade"] and frame.seat is not None:
        # Not its kind, which would tell that a nil was the best bid.
        move = f"trick {frame.place.trick}" if frame.place.trick else "bid"
        yield {
            "kind": decision["grade"],
            "order": frame.place.order,
            "side": str(frame.seat.side),
            "text": f"{seat_name(frame.seat)}, {move}: {decision['cost']:.1%}",
            "cost": decision["cost"],
        }


def _moments_at(
    frame: Frame, last: Frame, finding: Finding | None
) -> Iterator[tuple[_Kind, Side, str]]:
    if frame.place == SCORE:
        for side, score in zip(Side, frame.after.scores(), strict=True):
            if score.contract < 0:
                yield "set", side, f"{SIDE_NAMES[side]} are set ({score.contract})"
            if score.penalty:
                yield "bags", side, f"{SIDE_NAMES[side]} pay for bags ({score.penalty})"
    if (seat := frame.seat) is None:
        return
    name = seat_name(seat)
    if finding:
        yield "coach", seat.side, f"{name}: {finding.kind.replace('-', ' ')}"
    if frame.is_fault:
        yield "fault", seat.side, frame.text.removesuffix(".")
    if frame.is_revoke:
        yield "fault", seat.side, f"{name} revokes"
    if (bid := frame.after.bids[seat]) is not None and bid.is_nil and frame.move is bid:
        made = last.place == SCORE and not last.after.tricks_taken[seat]
        yield "nil", seat.side, f"{name} bids {bid_name(bid)}{' and makes it' * made}"

    taker = frame.after.turn
    if (frame.before.tricks_taken[taker], frame.after.tricks_taken[taker]) == (0, 1):
        bid = frame.after.bids[taker]
        if bid is not None and bid.is_nil:
            yield "nil", taker.side, f"{seat_name(taker)}'s {bid_name(bid)} is set"
