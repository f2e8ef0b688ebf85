"""The steps of a validation, and its result."""

from dataclasses import dataclass
from typing import Final

from .pace import Pace

STEPS: Final = {
    "start": "the program starts",
    "hello": "it dials the referee and says hello",
    "bids": "it bids",
    "cards": "it plays a hand",
    "list": "it answers several decisions at once",
    "game": "it plays a short game with itself as partner",
}


@dataclass(frozen=True)
class ValidationResult:
    """`reason` and `output` hold the bot's own text, and so are for its owner alone."""

    failed_step: str | None = None
    reason: str = ""
    output: str = ""
    warnings: tuple[str, ...] = ()
    pace: Pace | None = None
    """Of a bot that passed. As text, it is a sentence for the bot's owner."""

    @property
    def passed(self) -> bool:
        return self.failed_step is None
