"""One round of the scheduler. Every step is safe to repeat, and to run in two processes at once."""

import logging
import shutil
import time
from typing import Final

from django.conf import settings
from django.core.files.storage import FileSystemStorage, default_storage

from spades_arena.bots.archives.members import MEGABYTE
from spades_web.actions.goals import play_for_marks
from spades_web.actions.leases import reclaim_expired
from spades_web.actions.mail import send_mail
from spades_web.actions.matchmaker import make_matches
from spades_web.actions.ratings import refit_changed
from spades_web.actions.redactions import redact_files
from spades_web.actions.results import prune_replays
from spades_web.actions.rounds import advance_tournaments
from spades_web.actions.sanctions import stop_signallers
from spades_web.actions.workers import forget_old_workers, send_waiting
from spades_web.config.broker import ANALYSE, FINGERPRINT, PLAY, VALIDATE
from spades_web.models.analyses import GameAnalysis
from spades_web.models.fingerprints import Fingerprint
from spades_web.models.jobs import live_workers, ready
from spades_web.models.live_tables import LiveTable
from spades_web.models.matches import Match
from spades_web.models.submissions import Submission
from spades_web.queries.workers import unbuildable

from .lease_keeper import OUTAGE

SETBACK_SECONDS: Final = 2
_PRUNED_AT_ONCE: Final = 500

log = logging.getLogger(__name__)


def take_a_round(*, with_housekeeping: bool) -> bool:
    """False if a step failed. Its trouble, as with a damaged tournament, stops no other step."""
    steps = [reclaim_leases, stop_signallers, refit_changed, advance_tournaments, decide_marks]
    steps += [supply_workers, send_mail, redact_files]
    all_is_well = True
    for step in steps + [keep_house] * with_housekeeping:
        try:
            step()
        except OUTAGE:
            raise
        except Exception:
            log.exception("The scheduler could not %s.", step.__name__.replace("_", " "))
            all_is_well = False
    return all_is_well


def reclaim_leases() -> None:
    for model in (Submission, Match, LiveTable, GameAnalysis, Fingerprint):
        reclaim_expired(model)


def decide_marks() -> None:
    if not _disk_is_low():
        play_for_marks()


def supply_workers() -> None:
    able = list(live_workers().values_list("runs_uploads", flat=True))
    if not able:
        return
    if not _disk_is_low():
        make_matches(len(able), house_only=not any(able))
    matches = ready(Match) if any(able) else ready(Match).filter(needs_sandbox=False)
    # One that nobody can build would stay at the head of the queue, and hide those behind it.
    uploads = ready(Submission).exclude(unbuildable())
    if not (
        send_waiting(VALIDATE, uploads, sum(able))
        and send_waiting(PLAY, matches, 2 * len(able))
        and send_waiting(ANALYSE, ready(GameAnalysis), len(able))
        and send_waiting(FINGERPRINT, ready(Fingerprint), sum(able))
    ):
        time.sleep(SETBACK_SECONDS)  # Or the log would fill with the broker's refusals.


def keep_house() -> None:
    forget_old_workers()
    if settings.ARENA_KEEP_REPLAYS_DAYS:
        prune_replays(settings.ARENA_KEEP_REPLAYS_DAYS, _PRUNED_AT_ONCE)
    if _disk_is_low():
        log.warning(
            "Less than %d MB is free for replays, so no ladder matches are made. "
            "Make room, or run: arena admin prune --days N",
            settings.ARENA_MIN_FREE_MB,
        )


def _disk_is_low() -> bool:
    if not isinstance(default_storage, FileSystemStorage):
        return False
    least: int = settings.ARENA_MIN_FREE_MB * MEGABYTE
    return shutil.disk_usage(default_storage.location).free < least
