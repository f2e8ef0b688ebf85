"""The judge's opinion, for a person who asks."""

from typing import Any, Final

from spades_arena.judge import move_values
from spades_arena.playing.live.moves import name_of
from spades_engine import SeatView

_GUESSES: Final = 300


def hint_for(view: SeatView) -> list[dict[str, Any]]:
    """Every legal move, the best first."""
    return [
        {"move": name_of(value.move), "cost": value.cost, "error": value.error}
        for value in move_values(view, _GUESSES)
    ]
