"""A whole server in one zip file, which restores to SQLite or PostgreSQL, a folder or S3.

backup.json        the format, and the migrations that the rows follow
tables/LABEL.jsonl the columns' names, and then a row on each line
files/NAME         each archive, built program, replay and analysis that a row names

Django's `loaddata` reads rows into today's models, so it cannot open a backup from before a
migration. A database's own dump cannot move between SQLite and PostgreSQL. Neither has the files.
"""

import json
import tempfile
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import IO, Any, Final

from django.apps import apps
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from ..config.storage import fetch
from ..models.analyses import GameAnalysis
from ..models.bots import Version
from ..models.jobs import Worker
from ..models.mail import Mail
from ..models.matches import Match
from ..queries.snapshots import snapshot
from .redactions import redact_all_files

MANIFEST: Final = "backup.json"
FORMAT: Final = "spades-arena-backup-1"
FILES: Final = "files/"


@dataclass(frozen=True)
class BackupContents:
    rows: int
    files: int
    missing: list[str]


def table_name(model: type[Model]) -> str:
    return f"tables/{model._meta.label_lower}.jsonl"


def back_up(out: IO[bytes]) -> BackupContents:
    """The server may be running. A file's games never change, so it is copied after the rows."""
    redact_all_files()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as backup:
        with snapshot():
            models = apps.get_models(include_auto_created=True)
            rows = sum(
                _write_table(backup, model) for model in models if model not in (Worker, Mail)
            )
            names = list(dict.fromkeys(_file_names()))
        missing = [name for name in names if not _copy(backup, name)]
        manifest = {
            "format": FORMAT,
            "arena_version": version("spades-arena"),
            "migrations": MigrationLoader(connection).graph.leaf_nodes(),
            "missing": missing,
        }
        backup.writestr(MANIFEST, json.dumps(manifest))
    return BackupContents(rows, len(names) - len(missing), missing)


def _write_table(backup: zipfile.ZipFile, model: type[Model]) -> int:
    columns = [field.attname for field in model._meta.concrete_fields]
    count = 0
    with backup.open(table_name(model), "w", force_zip64=True) as file:
        file.write(_line(columns))
        for row in model._base_manager.order_by("pk").values_list(*columns).iterator():
            file.write(_line(row))
            count += 1
    return count


def _line(values: Any) -> bytes:
    return json.dumps(values, default=str, separators=(",", ":")).encode() + b"\n"


def _file_names() -> Iterator[str]:
    for names in Version.objects.values_list("archive", "program").iterator():
        yield from filter(None, names)
    yield from GameAnalysis.objects.exclude(file="").values_list("file", flat=True)
    for names in Match.objects.values_list("replay", "private_text").iterator():
        yield from filter(None, names)


def _copy(backup: zipfile.ZipFile, name: str) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        try:
            copy = fetch(name, Path(folder, "file"))
        except FileNotFoundError:
            return False
        backup.write(copy, FILES + name, zipfile.ZIP_STORED)  # It is compressed already.
    return True
