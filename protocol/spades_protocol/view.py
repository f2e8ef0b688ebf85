"""One decision, as a Python bot gets it."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from random import Random
from typing import Final

from spades_engine import SeatView

_seed_generator: Final = super(Random, Random).seed


@dataclass(slots=True)
class View(SeatView):
    """What the seat knows, with the game's number, this decision's random seed and the clock."""

    game_number: int
    seed: int
    budget_ms: int = field(default=50, compare=False)
    """The CPU time that this decision may take without draining the reserve."""
    reserve_ms: int = field(default=2000, compare=False)
    """What was left of the reserve when the request came. All the process's tables share it."""
    _rng: Random | None = field(default=None, init=False, repr=False, compare=False)
    _note: str = field(default="", init=False, repr=False, compare=False)

    @classmethod
    def of(cls, view: SeatView, *, game_number: int = 1, seed: int = 0) -> View:
        """Turn `Hand.view()` into what a bot is given, to try a bot on a position of your own."""
        known = {each.name: getattr(view, each.name) for each in fields(SeatView)}
        return cls(**known, game_number=game_number, seed=seed)

    @property
    def rng(self) -> Random:
        """Seeded for this decision. Draw only on it, and any game can be played again exactly."""
        if (rng := self._rng) is None:
            # What `Random(self.seed)` does, without its two calls in Python.
            rng = self._rng = Random.__new__(Random)
            _seed_generator(rng, self.seed)
            rng.gauss_next = None  # type: ignore[attr-defined]
        return rng

    def note(self, text: object) -> None:
        """Add a line to this decision's note in the replay, without printing it."""
        self._note += f"{text}\n"
