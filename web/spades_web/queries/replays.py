"""A stored replay, with only the text that the visitor may read."""

import gzip
import io
import json
import re
import shutil
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.core.files import File

from spades_arena.replays.encoder import to_json
from spades_arena.replays.replay import Replay
from spades_arena.teams import TEAMS, Team
from spades_engine import Seat

from ..config.storage import lost, open_for_a_visitor
from ..models.bots import Version
from ..models.jobs import UNFINISHED, JobStatus
from ..models.matches import Match
from ..refusals import MissingError
from .access import Visitor, acts_for


def why_no_replay(match: Match) -> str:
    """Empty if there is one."""
    if match.replay:
        return ""
    if match.status == JobStatus.FINISHED:
        return f"The replay of match {match.pk} was removed to save space. Its result still counts."
    later = " Try again when it has finished." if match.status in UNFINISHED else ""
    return f"Match {match.pk} is {match.status}, so it has no replay.{later}"


def open_stored(match: Match) -> "File[bytes]":
    """With today's names in its header, even before the stored file has them."""
    if reason := why_no_replay(match):
        raise MissingError(reason)
    stored = _open_intact(match.replay, f"The replay of match {match.pk}")
    if not match.redactions.exists():
        return stored
    copy = tempfile.TemporaryFile()  # noqa: SIM115 - The caller closes it.
    with stored, gzip.open(stored) as old, gzip.GzipFile("", "wb", 6, copy, mtime=0) as new:
        teams = b'"teams":' + to_json({team: match.teams[team] for team in TEAMS})
        new.write(re.sub(rb'"teams":\{[^}]*\}', teams, old.readline(), count=1))
        shutil.copyfileobj(old, new)
    copy.seek(0)
    return File(copy)


def _open_intact(name: str, what: str) -> "File[bytes]":
    """It is read through first, since a download cannot be refused once it has begun."""
    stored = open_for_a_visitor(name, what)
    with suppress(gzip.BadGzipFile, EOFError, zlib.error):
        if gzip.GzipFile(fileobj=stored, mode="rb").seek(0, io.SEEK_END):
            stored.seek(0)
            return stored
    stored.close()
    raise lost(what, "damaged in")


@contextmanager
def opened(match: Match) -> Iterator[Replay]:
    """With none of the bots' text, which is stored apart."""
    with open_stored(match) as stored, tempfile.NamedTemporaryFile() as copy:
        shutil.copyfileobj(stored, copy)
        copy.flush()
        yield Replay(copy.name)


def seats_of(match: Match, versions: Iterable[Version]) -> dict[Team, set[str]]:
    """By seat, since the partners in a team may have different owners."""
    kept = {each for each in versions if not each.is_erased}
    return {
        team: {str(seat) for seat in Seat if bots[seat // 2] in kept}
        for team, bots in match.lineup.items()
    }


def readable_seats(match: Match, visitor: Visitor) -> dict[Team, set[str]]:
    own = (each for each in set(match.versions) if acts_for(visitor, each.bot.owner_id))
    return seats_of(match, own)


def private_text_for(match: Match, visitor: Visitor) -> dict[str, Any]:
    """Nothing if it is lost, since the replay is of use without it. The logs page says why."""
    try:
        return read_private_text(match, visitor)
    except MissingError:
        return {}


def read_private_text(match: Match, visitor: Visitor) -> dict[str, Any]:
    return text_of_seats(match, readable_seats(match, visitor))


def text_of_seats(match: Match, wanted: dict[Team, set[str]]) -> dict[str, Any]:
    if not match.private_text or not any(wanted.values()):
        return {}
    with _open_intact(match.private_text, f"The bots' text of match {match.pk}") as stored:
        everything = json.loads(gzip.decompress(stored.read()))
    return {
        team: {
            section: entries if section == "dropped" else [e for e in entries if e["seat"] in seats]
            for section, entries in everything[team].items()
        }
        for team, seats in wanted.items()
        if seats
    }
