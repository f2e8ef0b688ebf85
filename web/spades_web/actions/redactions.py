"""Carrying a rename or an erasure into the stored files. Until then, readers make up for it."""

import gzip
import logging
import time
from math import inf

from django.core.files.base import ContentFile

from spades_arena.replays.encoder import to_json
from spades_arena.teams import TEAMS

from ..config.storage import remove, store_file
from ..models.matches import Match
from ..models.privacy import Redaction
from ..queries.replays import open_stored, seats_of, text_of_seats
from ..refusals import MissingError
from .analyses import forget_analyses
from .setup import check_storage

log = logging.getLogger(__name__)


def redact_files(seconds: float = 0.5) -> None:
    until = time.monotonic() + seconds
    while time.monotonic() < until and (first := Redaction.objects.order_by("pk").first()):
        if first.match is None:
            remove(first.file)
        elif not _rewrite(first.match):
            continue
        Redaction.objects.filter(pk=first.pk).delete()


def redact_all_files() -> None:
    redact_files(inf)


def _rewrite(match: Match) -> bool:
    """A file keeps its name, so a backup that is under way finds it. False if it is overtaken."""
    is_erased = any(version.is_erased for version in match.versions)
    try:
        if match.replay:
            with open_stored(match) as replay:
                store_file(match.replay, replay)
        if match.private_text and is_erased:
            text = text_of_seats(match, seats_of(match, match.versions))
            kept = {team: text.get(team, {}) for team in TEAMS}
            store_file(match.private_text, ContentFile(gzip.compress(to_json(kept))))
    except MissingError as error:
        check_storage()  # The file may only be out of this machine's sight.
        log.warning("%s", error)
        if is_erased:  # What cannot be read cannot be cleaned.
            Match.objects.filter(pk=match.pk).update(replay="", private_text="")
            Redaction.objects.bulk_create(
                Redaction(file=name) for name in (match.replay, match.private_text) if name
            )
            forget_analyses(match.pk)
    now = Match.objects.get(pk=match.pk)
    return (now.teams, is_erased) == (match.teams, any(each.is_erased for each in now.versions))
