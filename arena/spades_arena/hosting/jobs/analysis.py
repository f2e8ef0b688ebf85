"""The job that analyses one game of a stored replay."""

from collections.abc import Callable

from spades_arena.workbench.analysis.records import AnalysedGame, by_game

from .specs import AnalysisJob


def run_analysis(job: AnalysisJob, progress: Callable[[str], None]) -> AnalysedGame:
    from spades_arena.workbench.analysis.replays import analyse

    return by_game(analyse(job.replay, game=job.game))[job.game]
