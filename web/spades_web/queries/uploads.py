"""Every student's counted upload in one zip, a folder each, as a plagiarism checker wants them."""

import shutil
import zipfile
from collections import Counter
from dataclasses import replace
from typing import IO, cast

from django.conf import settings
from django.utils import timezone

from spades_arena.bots.archives.contents import tidy
from spades_arena.bots.archives.formats import list_entries, reading_archive
from spades_arena.bots.house.catalogue import OWNER
from spades_arena.errors import ArchiveError
from spades_arena.sandbox.program import PACKAGES_FOLDER

from ..models.bots import Version
from ..refusals import MissingError
from .exports import Export, upload_cells
from .similarity import counted_versions
from .spreadsheets import as_csv
from .versions import open_archive, versions_named

_INDEX = ("member", "name", "student_id", "bot", "version", "uploaded_at", "status")


def write_uploads(export: Export, out: IO[bytes]) -> None:
    """One for each bot in the export, with an index.csv that also lists who has none."""
    rows = [row for row in _with_disqualified(export).with_roster() if row["member"] != OWNER]
    bots_of = Counter(bot.partition("/")[0] for bot in {row.get("bot", "") for row in rows})
    problems = {"": ""}
    index: list[list[object]] = [["folder", *_INDEX, "problem"]]
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for row in rows:
            owner = row.get("bot", "").partition("/")[0]
            folder = owner if bots_of[owner] == 1 else row["bot"]
            if folder not in problems:  # A group's members share one.
                problems[folder] = ""
                try:
                    _copy(versions_named(f"{row['bot']}@{row['version']}").get(), archive, folder)
                except (ArchiveError, MissingError) as error:
                    problems[folder] = str(error)
            index.append([folder, *map(row.get, _INDEX), problems[folder]])
        archive.writestr("index.csv", as_csv(index))


def _with_disqualified(export: Export) -> Export:
    """A ladder's table leaves them out, and they are the likeliest to be wanted."""
    listed = {row.get("bot") for row in export.rows}
    until = export.closed_at or timezone.now()
    added = [
        upload_cells(each) | {"status": "disqualified"}
        for each in counted_versions(export.contest)
        if each.bot.disqualified and str(each.bot) not in listed and each.uploaded_at <= until
    ]
    owners = {row["member"] for row in added}
    kept = [row for row in export.rows if "bot" in row or row["member"] not in owners]
    return replace(export, rows=kept + added)


def _copy(version: Version, archive: zipfile.ZipFile, folder: str) -> None:
    """Without the libraries that it carries, which would make any two bots look alike."""
    limits = settings.ARENA_ARCHIVE_LIMITS
    with (
        open_archive(version) as stored,
        reading_archive(),
    ):
        files = tidy(list_entries(cast(IO[bytes], stored), version.file_name, limits), limits)
        for path, file in sorted(files.items(), key=lambda item: item[1].order):
            if not path.startswith(f"{PACKAGES_FOLDER}/"):
                with file.open() as source, archive.open(f"{folder}/{path}", "w") as copy:
                    shutil.copyfileobj(source, copy)
