"""Everything between a bot's files and the result of a match, and the `arena` command.

The names in `__all__` are the library, which docs/python.md describes. Each is imported when it is
first used, since every `arena` command passes through here.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "ArchiveError",
    "ArenaError",
    "Clock",
    "Coach",
    "Comparison",
    "Decision",
    "FaultKind",
    "Figures",
    "Finding",
    "GameOutcome",
    "GameRecord",
    "HandRecord",
    "Header",
    "HostError",
    "MatchResult",
    "Mistake",
    "Replay",
    "ReplayError",
    "Sprt",
    "Standing",
    "Tally",
    "TrickRecord",
    "UsageError",
    "Verdict",
    "compare",
    "decisions",
    "play",
    "self_play",
    "verify",
]

if TYPE_CHECKING:
    from .coach import Coach, Figures, Finding, Mistake
    from .comparing.comparison import Comparison
    from .comparing.sprt import Sprt, Verdict
    from .comparing.standing import Standing
    from .errors import ArchiveError, ArenaError, HostError, ReplayError, UsageError
    from .library import compare, play, self_play
    from .ratings.tallies import Tally
    from .referee.match import MatchResult
    from .referee.outcomes import GameOutcome
    from .referee.settings import Clock
    from .replays.decisions import Decision, decisions
    from .replays.faults import FaultKind
    from .replays.reading import Replay
    from .replays.records import GameRecord, HandRecord, Header, TrickRecord
    from .replays.verifying import verify
else:
    _HOMES = {
        "coach": ("Coach", "Figures", "Finding", "Mistake"),
        "comparing.comparison": ("Comparison",),
        "comparing.sprt": ("Sprt", "Verdict"),
        "comparing.standing": ("Standing",),
        "errors": ("ArchiveError", "ArenaError", "HostError", "ReplayError", "UsageError"),
        "library": ("compare", "play", "self_play"),
        "ratings.tallies": ("Tally",),
        "referee.match": ("MatchResult",),
        "referee.outcomes": ("GameOutcome",),
        "referee.settings": ("Clock",),
        "replays.decisions": ("Decision", "decisions"),
        "replays.faults": ("FaultKind",),
        "replays.reading": ("Replay",),
        "replays.records": ("GameRecord", "HandRecord", "Header", "TrickRecord"),
        "replays.verifying": ("verify",),
    }

    def __getattr__(name):
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f".{module}", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})
