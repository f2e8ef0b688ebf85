"""The job that analyses one game of a stored replay."""

from collections.abc import Callable

from ..analysis.records import AnalysedGame, by_game
from .specs import AnalysisJob


def run_analysis(job: AnalysisJob, progress: Callable[[str], None]) -> AnalysedGame:
    from ..analysis.replays import (
        analyse,  # No other kind of job should wait for the judge to load.
    )

    return by_game(analyse(job.replay, game=job.game))[job.game]
