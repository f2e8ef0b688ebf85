"""A match's stored analyses. Whoever may see its replay may see them."""

import gzip
import json
import zlib
from collections.abc import Collection
from contextlib import suppress
from typing import Any, Final

from spades_arena.errors import ReplayError
from spades_arena.teams import TEAMS
from spades_arena.workbench.analysis.records import AnalysedGame, Analysis, read_analysed_game
from spades_arena.workbench.analysis.replays import joined, judge_name

from ..config.storage import open_for_a_visitor
from ..models.analyses import GameAnalysis
from ..models.jobs import UNFINISHED, JobStatus
from ..models.matches import Match
from ..refusals import MissingError

_COSTLIEST: Final = 5


def analysis_progress(match: Match) -> dict[str, Any]:
    """The numbers of the games that have been asked for, by how far each has got."""
    games = list(match.analyses.order_by("game").values_list("game", "status"))
    return {
        "analysed": [game for game, status in games if status == JobStatus.FINISHED],
        "waiting": [game for game, status in games if status in UNFINISHED],
        "failed": [game for game, status in games if status == JobStatus.FAILED],
    }


def analysed_games(match: Match, games: Collection[int] | None = None) -> dict[int, AnalysedGame]:
    """By their numbers, in order."""
    finished = match.analyses.exclude(file="").order_by("game")
    wanted = finished if games is None else finished.filter(game__in=games)
    return {each.game: found for each in wanted if (found := _read(each))}


def _read(analysis: GameAnalysis) -> AnalysedGame | None:
    """None if it is damaged, or was pruned just now. The match and its replay do without it."""
    with (
        suppress(MissingError, ReplayError, ValueError, EOFError, gzip.BadGzipFile, zlib.error),
        open_for_a_visitor(analysis.file, str(analysis)) as stored,
    ):
        return read_analysed_game(json.loads(gzip.decompress(stored.read())), analysis.game)
    return None


def is_current(game: AnalysedGame) -> bool:
    return game["judge"] == judge_name("")


def stored_analysis(match: Match, games: Collection[int] | None = None) -> Analysis | None:
    """Of those of the games that are analysed, if any is."""
    found = list(analysed_games(match, games).values())
    return joined(found, found[0]["judge"]) if found else None


def analysis_summary(match: Match) -> dict[str, Any] | None:
    """Each team's figures and costliest moves, and the games that an earlier judge analysed."""
    if not (games := analysed_games(match)):
        return None
    analysis = joined(list(games.values()), "")
    graded = sorted((d for d in analysis["decisions"] if d["grade"]), key=lambda d: -d["cost"])
    teams = [
        {
            "letter": team,
            "name": name,
            "costliest": [each for each in graded if each["team"] == team][:_COSTLIEST],
            **analysis["figures"][team],
        }
        for team, name in zip(TEAMS, (match.name_a, match.name_b), strict=True)
    ]
    return {"teams": teams, "outdated": [n for n, game in games.items() if not is_current(game)]}
