"""Asking for the analysis of a match's games, and storing it once."""

import tempfile
from pathlib import Path
from typing import Final

from django.conf import settings
from django.db import transaction

from spades_arena.output_files import save
from spades_arena.replays.encoder import to_json
from spades_arena.workbench.analysis.records import AnalysedGame

from ..config.storage import discard, store
from ..models.accounts import User
from ..models.analyses import GameAnalysis
from ..models.jobs import UNFINISHED, JobStatus, from_now
from ..models.matches import Match
from ..queries.access import own_ids
from ..queries.analyses import analysed_games, analysis_progress, is_current
from ..queries.groups import owner_in
from ..queries.replays import why_no_replay
from ..refusals import RefusedError, TooOftenError
from .accounts import lock_owner
from .leases import Lease, LeaseLostError

GAMES_AT_ONCE: Final = 8


@transaction.atomic
def request_analysis(match: Match, author: User, game: int | None = None) -> list[int]:
    """With no game, it is for the match's first few. One that anyone has asked for is free.

    Returns those that now wait. Among them is any that failed, is lost or has an earlier judge.
    """
    if reason := why_no_replay(match):
        raise RefusedError(reason)
    last = len(match.games)
    if game is not None and not 1 <= game <= last:
        raise RefusedError(f"There is no game {game}: {str(match).lower()} has games 1 to {last}.")
    sponsor = owner_in(match.contest, author)
    lock_owner(sponsor.pk)
    wanted = {game} if game else set(range(1, min(last, GAMES_AT_ONCE) + 1))
    ended = match.analyses.filter(game__in=wanted).exclude(status__in=UNFINISHED)
    # Listed before the files are read, so that one that finishes meanwhile is not done again.
    redone = set(ended.values_list("game", flat=True))
    redone -= {n for n, found in analysed_games(match, redone).items() if is_current(found)}
    ended.filter(game__in=redone).update(
        status=JobStatus.QUEUED, failures=0, finished_at=None, sent_at=None
    )
    new = sorted(wanted - set(match.analyses.values_list("game", flat=True)))
    asked = GameAnalysis.objects.filter(
        sponsor__in=own_ids(author), created_at__gt=from_now(-24 * 3600)
    )
    if new and (left := settings.ARENA_ANALYSES_A_DAY - asked.count()) < len(new):
        raise TooOftenError(
            f"You may have {settings.ARENA_ANALYSES_A_DAY} games analysed in 24 hours, and "
            f"you have {max(left, 0)} left. `arena replay analyse` at home has no limit."
        )
    GameAnalysis.objects.bulk_create(
        (GameAnalysis(match=match, game=n, sponsor=sponsor, needs_sandbox=False) for n in new),
        ignore_conflicts=True,
    )
    return [number for number in analysis_progress(match)["waiting"] if number in wanted]


def record_analysis(lease: Lease[GameAnalysis], result: AnalysedGame) -> None:
    job = lease.job
    name = f"replays/{job.match_id // 1000}/{job.match_id}-analysis-{job.pk}-{job.attempt}.json.gz"
    with tempfile.TemporaryDirectory() as folder:
        save(file := Path(folder, "analysis.json.gz"), [to_json(result)])
        store(name, file)
    try:
        lease.finish(file=name)
    except LeaseLostError:
        if not GameAnalysis.objects.filter(pk=job.pk, file=name).exists():
            discard(name)
        raise
    if job.file:
        discard(job.file)


def forget_analyses(match_id: int) -> None:
    """They go with their replay."""
    analyses = GameAnalysis.objects.filter(match=match_id)
    files = list(analyses.exclude(file="").values_list("file", flat=True))
    analyses.delete()
    discard(*files)
