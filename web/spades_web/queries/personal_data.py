"""All that is held about one person, as a zip; and what the host tells people of it."""

import json
import shutil
import zipfile
from contextlib import suppress
from typing import IO, Any

from django.db.models import Q

from ..models.accounts import User
from ..models.analyses import GameAnalysis
from ..models.bots import Version
from ..models.clubs import Student
from ..models.entries import Entry
from ..models.extensions import Extension
from ..models.ladders import Ladder, Season
from ..models.matches import Match, seated, with_lineups
from ..models.privacy import PrivacyNotice
from ..models.submissions import Submission
from ..models.tournaments import Entrant, Tournament
from ..refusals import MissingError
from .access import own_ids
from .accounts import addresses_of, is_connected
from .exports import standings_row
from .marks import own_mark
from .replays import seats_of, text_of_seats
from .standings import with_ratings
from .versions import ending_of, open_archive
from .visibility import contests_for, rechecks_for, unrevealed_matches


def privacy_notice() -> str:
    return PrivacyNotice.objects.values_list("text", flat=True).first() or ""


def _account(person: User, own: list[int]) -> dict[str, Any]:
    lines = Student.objects.filter(user=person)
    entries = with_ratings(Entry.objects.filter(bot__owner__in=own).select_related("ladder"))
    uploads = Submission.objects.filter(
        Q(version__bot__owner__in=own) | Q(version__uploaded_by=person)
    )
    marked = contests_for(Ladder, person).filter(goals__isnull=False).distinct()
    kept = [*Season.objects.defer("table"), *Tournament.objects.filter(roster__isnull=False)]
    return {
        "name": person.username,
        "joined_at": person.date_joined,
        "last_signed_in_at": person.last_login,
        "staff": person.is_staff,
        "has_password": person.has_usable_password(),
        "signs_in_through_provider": is_connected(person),
        "emails": [
            {"email": each.email, "verified": each.verified} for each in addresses_of(person)
        ],
        "tokens": list(person.tokens.values("name", "hint", "created_at")),
        "clubs": list(person.clubs.all()),
        "groups_and_pseudonyms": list(person.own_groups.all()),
        "rosters": list(lines.values("club__slug", "name", "student_id", "email", "group")),
        "kept_rosters": [
            {"of": record, **row}
            for record in kept
            for row in record.roster or ()  # type: ignore[attr-defined]
            if row["member"] == person.username
        ],
        "marks": {ladder.slug: own_mark(ladder, person).cells() for ladder in marked},
        "extensions": list(
            Extension.objects.filter(user__in=own).values(
                "ladder__slug", "tournament__slug", "deadline"
            )
        ),
        "uploads": [_upload(each, own) for each in uploads.select_related("version__bot__owner")],
        "ladders": [
            {"ladder": each.ladder, "paused": each.pause_reason, **standings_row(each)}
            for each in entries
        ],
        "tournaments": list(
            Entrant.objects.filter(bot__owner__in=own).values(
                "tournament__slug", "bot__name", "seed", "withdrawn"
            )
        ),
        "rechecks": list(rechecks_for(person).filter(version__bot__owner__in=own).values()),
        "live_tables": list(
            person.table_seats.values(
                "table", "seat", "remote_bot", "table__match", "table__points"
            )
        ),
        "analyses_asked_for": list(
            GameAnalysis.objects.filter(sponsor__in=own).values("match", "game", "created_at")
        ),
    }


def _upload(upload: Submission, own: list[int]) -> dict[str, Any]:
    """One for a group that they have left is only named."""
    version, text = upload.version, ("reason", "output", "pace", "build_log", "warnings")
    found = {"version": version, "file_name": version.file_name, "at": version.uploaded_at}
    if version.bot.owner_id in own:
        found |= {name: getattr(upload, name) for name in ("contest", "outcome", *text)}
    return found


def write_personal_data(person: User, out: IO[bytes]) -> None:
    """Their groups' bots are in it too. A match at a time, so that memory stays flat."""
    own = own_ids(person)
    versions = Version.objects.filter(bot__owner__in=own, renews=None).select_related("bot__owner")
    played = Match.objects.filter(seated(version__bot__owner__in=own) | Q(sponsor__in=own))
    played = played.exclude(pk__in=unrevealed_matches())
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("account.json", json.dumps(_account(person, own), indent=2, default=str))
        for version in versions:
            with suppress(MissingError), open_archive(version) as stored:
                name = f"uploads/{version}.{ending_of(stored)}"
                with archive.open(name, "w", force_zip64=True) as copy:
                    shutil.copyfileobj(stored, copy)
        with archive.open("matches.jsonl", "w", force_zip64=True) as lines:
            for match in with_lineups(played.defer("games", "digest").order_by("pk")).iterator(200):
                fields = ("id", "kind", "status", "finished_at", "teams", "wins", "draws", "losses")
                row = {name: getattr(match, name) for name in fields}
                with suppress(MissingError):
                    theirs = (each for each in match.versions if each.bot.owner_id in own)
                    row["private"] = text_of_seats(match, seats_of(match, theirs))
                lines.write(json.dumps(row, default=str).encode() + b"\n")
