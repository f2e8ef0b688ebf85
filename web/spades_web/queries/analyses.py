"""A match's stored analyses. Whoever may see its replay may see them."""

import gzip
import json
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from spades_arena.workbench.analysis.records import Analysis, read_analysed_game
from spades_arena.workbench.analysis.replays import joined

from ..config.storage import open_for_a_visitor
from ..models.jobs import UNFINISHED, JobStatus
from ..models.matches import Match
from ..refusals import MissingError


def analysis_progress(match: Match) -> dict[str, Any]:
    """The numbers of the games that have been asked for, by how far each has got."""
    games = list(match.analyses.order_by("game").values_list("game", "status"))
    return {
        "analysed": [game for game, status in games if status == JobStatus.FINISHED],
        "waiting": [game for game, status in games if status in UNFINISHED],
        "failed": [game for game, status in games if status == JobStatus.FAILED],
    }


def stored_analysis(match: Match, games: Collection[int] | None = None) -> Analysis | None:
    """Of those of the games that are analysed, if any is."""
    finished, found = match.analyses.exclude(file="").order_by("game"), []
    for each in finished if games is None else finished.filter(game__in=games):
        # It may have been pruned just now.
        with suppress(MissingError), open_for_a_visitor(each.file, str(each)) as stored:
            found.append(read_analysed_game(json.loads(gzip.decompress(stored.read())), each.game))
    return joined(found, found[0]["judge"]) if found else None
