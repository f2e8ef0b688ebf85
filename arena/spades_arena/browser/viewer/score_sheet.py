"""A side's line of the score sheet: the engine's parts, each with a few words."""

from typing import Any

from spades_engine import Hand, Score, Side

from .words import bid_name, counted


def score_line(hand: Hand, side: Side) -> dict[str, Any]:
    """For a finished hand. The parts add up to `points`."""
    score = hand.scores()[side]
    return {
        "bids": " + ".join(
            bid_name(b) for seat in side.seats if (b := hand.bids[seat]) is not None
        ),
        "tricks": " + ".join(str(hand.tricks_taken[seat]) for seat in side.seats),
        "parts": [
            {"label": label, "points": points} for label, points in _parts(hand, side, score)
        ],
        "points": score.points,
        "total": score.total,
        "bags": score.bags,
    }


def _parts(hand: Hand, side: Side, score: Score) -> list[tuple[str, int]]:
    parts = []
    contract = hand.view().contract(side)
    if score.contract:
        parts.append((f"{'made' if score.contract > 0 else 'set in'} {contract}", score.contract))
    nils = [
        f"{bid_name(bid)} {'set' if hand.tricks_taken[seat] else 'made'}"
        for seat in side.seats
        if (bid := hand.bids[seat]) is not None and bid.is_nil
    ]
    if nils:
        parts.append((", ".join(nils), score.nil))
    if score.new_bags:
        parts.append((counted(score.new_bags, "bag"), score.new_bags))
    if score.penalty:
        parts.append(("bag penalty", score.penalty))
    if score.revoked:
        parts.append(("revoked, so no plus points", 0))
    return parts
