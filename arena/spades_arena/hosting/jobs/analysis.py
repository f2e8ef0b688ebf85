"""The job that analyses one game of a stored replay."""

from collections.abc import Callable

from spades_arena.replays.replay import Replay
from spades_arena.workbench.analysis.records import AnalysedGame

from .specs import AnalysisJob


def run_analysis(job: AnalysisJob, progress: Callable[[str], None]) -> AnalysedGame:
    from spades_arena.workbench.analysis.replays import judged

    (games,) = judged([Replay(job.replay)], job.game, "", 1, None)
    return next(games).analysed
