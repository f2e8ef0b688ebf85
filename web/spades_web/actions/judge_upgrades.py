"""After the judge has changed, each version that imports it goes on as a new one."""

import logging
import tempfile
from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.db.models import F, Value
from django.db.models.functions import Concat

from spades_arena.bots.archives.contents import tidy
from spades_arena.bots.archives.formats import list_entries, reading_archive
from spades_arena.bots.archives.judge_use import judge_hash, judge_importer
from spades_arena.errors import ArchiveError

from ..config.storage import DamageError, fetch_intact
from ..models.bots import Version
from ..models.entries import Enrolment, Entry
from ..models.jobs import UNFINISHED
from ..models.matches import Match, seated
from ..models.tournaments import Tournament, TournamentStatus
from .entries import with_todays_judge
from .matches import call_off
from .ratings import mark_changed
from .versions import renewed

_REMARK = " The judge changed during it, so the bots that use it did not play alike throughout."

log = logging.getLogger(__name__)


def follow_the_judge() -> None:
    for version in Version.objects.filter(judge=None):
        try:
            judge = judge_hash() if _imports_judge(version) else ""
        except (ArchiveError, DamageError) as error:
            log.warning("%s could not be read, and is left for the next start: %s", version, error)
        else:
            Version.objects.filter(pk=version.pk).update(judge=judge)
    _renew()


def _imports_judge(version: Version) -> bool:
    limits = settings.ARENA_ARCHIVE_LIMITS
    with tempfile.TemporaryDirectory() as folder, reading_archive():
        copy = fetch_intact(version.archive, version.sha256, Path(folder, "archive"))
        with copy.open("rb") as file:
            return bool(judge_importer(tidy(list_entries(file, version.file_name, limits), limits)))


@transaction.atomic
def _renew() -> None:
    outdated = Version.objects.filter(judge__gt="").exclude(judge=judge_hash())
    outdated.filter(submissions__status__in=UNFINISHED).update(judge=judge_hash())
    chosen = Entry.objects.filter(version__in=outdated, enrolment__version=F("version"))
    for entry in chosen.order_by("ladder"):
        mark_changed(entry.ladder_id)
        Enrolment.objects.filter(pk=entry.enrolment_id, late_version=entry.version).update(
            late_version=renewed(entry.version)
        )
        entry.enrolment.version = with_todays_judge(entry).version
        entry.enrolment.save(update_fields=["version"])
        log.info("The judge has changed, so %s goes on as %s.", entry, entry.enrolment.version)
    call_off(Match.objects.filter(seated(version__in=outdated), tournament=None))
    # A tournament under way keeps its field, as its rounds so far cannot be played again.
    running = Tournament.objects.filter(
        status=TournamentStatus.RUNNING,
        matches__in=Match.objects.filter(seated(version__in=outdated)),
    )
    running.exclude(remark__contains=_REMARK).update(remark=Concat("remark", Value(_REMARK)))
