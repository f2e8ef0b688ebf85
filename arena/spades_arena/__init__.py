"""Everything between a bot's files and the result of a match, and the `arena` command.

The names in `__all__` are the library, which docs/python.md describes. Each is imported when it is
first used, since every `arena` command passes through here.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "Analysis",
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
    "Method",
    "Mistake",
    "Replay",
    "ReplayError",
    "Sprt",
    "Standing",
    "Tally",
    "TrickRecord",
    "UsageError",
    "Verdict",
    "analyse",
    "compare",
    "decisions",
    "play",
    "self_play",
    "verify",
]

if TYPE_CHECKING:
    from .analysis.records import Analysis
    from .analysis.replays import analyse
    from .coach import Coach, Figures, Finding, Mistake
    from .comparisons.comparison import Comparison
    from .comparisons.contest import Method
    from .comparisons.sprt import Sprt, Verdict
    from .comparisons.standing import Standing
    from .errors import ArchiveError, ArenaError, HostError, ReplayError, UsageError
    from .library import compare, play, self_play
    from .matches.result import MatchResult
    from .ratings.tallies import Tally
    from .referee.outcomes import GameOutcome
    from .referee.settings import Clock
    from .replays.decisions import Decision, decisions
    from .replays.faults import FaultKind
    from .replays.game_record import GameRecord
    from .replays.records import HandRecord, Header, TrickRecord
    from .replays.replay import Replay
    from .replays.verification import verify
else:
    _HOMES = {
        "analysis.records": ("Analysis",),
        "analysis.replays": ("analyse",),
        "coach": ("Coach", "Figures", "Finding", "Mistake"),
        "comparisons.comparison": ("Comparison",),
        "comparisons.contest": ("Method",),
        "comparisons.sprt": ("Sprt", "Verdict"),
        "comparisons.standing": ("Standing",),
        "errors": ("ArchiveError", "ArenaError", "HostError", "ReplayError", "UsageError"),
        "library": ("compare", "play", "self_play"),
        "ratings.tallies": ("Tally",),
        "matches.result": ("MatchResult",),
        "referee.outcomes": ("GameOutcome",),
        "referee.settings": ("Clock",),
        "replays.decisions": ("Decision", "decisions"),
        "replays.faults": ("FaultKind",),
        "replays.replay": ("Replay",),
        "replays.game_record": ("GameRecord",),
        "replays.records": ("HandRecord", "Header", "TrickRecord"),
        "replays.verification": ("verify",),
    }

    def __getattr__(name):
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f".{module}", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})
