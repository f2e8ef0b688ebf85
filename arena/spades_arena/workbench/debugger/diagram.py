"""A position as text, from one seat. It is drawn from the view, so it cannot show more."""

from collections.abc import Iterator

from spades_arena.replays.transcript import holding
from spades_engine import Phase, Seat, SeatView, Side, Trick, format_position


def position_lines(view: SeatView) -> Iterator[str]:
    scores = (f"{side} {view.totals[side]} (bags {view.bags[side]})" for side in Side)
    yield f"Score    {', '.join(scores)}. {view.dealer.name.title()} dealt."
    for seat in Seat:
        bid = view.bids[seat]
        role = {view.seat: "  <- to move", view.partner: "  (partner)"}.get(seat, "")
        took = f", took {view.tricks_taken[seat]}" if view.trick_number else ""
        yield f"{seat.name.title():<8} {'no bid yet' if bid is None else f'bid {bid}'}{took}{role}"
    if view.phase is Phase.PLAY:
        yield ""
        for number, trick in enumerate(view.tricks, 1):
            yield f"Trick {number:<2} {'  '.join(_plays(trick))}  -> {trick.winner}"
        yield f"Trick {view.trick_number:<2} {'  '.join([*_plays(view.trick), f'{view.seat}:?'])}"
    yield ""
    yield f"Holds    {holding(view.cards) or 'cards that it has not yet seen'}"
    if view.phase is Phase.PLAY:
        broken = "" if view.spades_broken else "  (spades are not broken)"
        yield f"Legal    {holding(view.legal_cards)}{broken}"
    elif view.phase is Phase.BID:
        yield f"Legal    {'nil, or ' if view.legal_bids[0].is_nil else ''}1 to 13"
    else:
        yield "Legal    blind nil, or look"
    yield f"Position {format_position(view)}"


def _plays(trick: Trick) -> list[str]:
    return [f"{seat}:{card}" for seat, card in trick.plays]
