"""Filling a new server from a backup."""

import json
import shutil
import tempfile
import zipfile
import zlib
from itertools import islice
from pathlib import Path
from typing import IO, Any

from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import DateTimeField, Model, Q

from spades_arena.errors import ArenaError

from ..config.storage import store
from .backup import FILES, FORMAT, MANIFEST, BackupContents, table_name
from .setup import alone, has_rows, prepare, restore_mark


def restore(file: IO[bytes]) -> BackupContents:
    """The rows go into the tables of the backup's day, and are then migrated like any others."""
    try:
        with zipfile.ZipFile(file) as backup, alone():
            manifest = json.loads(backup.read(MANIFEST))
            if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
                raise KeyError(MANIFEST)
            _require_empty()
            _check_release(manifest)
            restore_mark().touch()
            apps = _make_tables(manifest)
            files = _restore_files(backup)
            # Last and all at once, so that a restore which fails can simply be run again.
            with transaction.atomic():
                rows = _restore_tables(backup, apps)
                _forget_replays(apps, manifest["missing"])
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, IntegrityError):
        raise ArenaError(
            "This file is damaged, or was not made by `arena admin backup`. No rows were restored."
        ) from None
    restore_mark().unlink()
    prepare()
    return BackupContents(rows, files, manifest["missing"])


def _require_empty() -> None:
    if has_rows():
        raise ArenaError(
            "This server already has data, and a restore overwrites nothing. Give it a new data "
            "folder or an empty database, and restore before its first start."
        )


def _check_release(manifest: dict[str, Any]) -> None:
    known = MigrationExecutor(connection).loader.graph.nodes.keys()
    if not set(map(tuple, manifest["migrations"])) <= known:
        raise ArenaError(
            f"This backup is from a later Spades Arena, {manifest['arena_version']}. Upgrade first."
        )


def _make_tables(manifest: dict[str, Any]) -> Apps:
    executor = MigrationExecutor(connection)
    targets = [(app, name) for app, name in manifest["migrations"]]
    executor.migrate(targets)
    return executor.loader.project_state(targets).apps


def _restore_files(backup: zipfile.ZipFile) -> int:
    names = [name for name in backup.namelist() if name.startswith(FILES)]
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "file")
        for name in names:
            with backup.open(name) as packed, copy.open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
            store(name.removeprefix(FILES), copy)
    return len(names)


def _restore_tables(backup: zipfile.ZipFile, apps: Apps) -> int:
    held = set(backup.namelist())
    models = [m for m in apps.get_models(include_auto_created=True) if table_name(m) in held]
    for model in models:
        model._base_manager.all().delete()  # `arena admin migrate` fills Django's own tables.
    rows = sum(_restore_table(backup, model) for model in models)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    return rows


def _restore_table(backup: zipfile.ZipFile, model: type[Model]) -> int:
    for field in model._meta.concrete_fields:
        if isinstance(field, DateTimeField):
            field.auto_now = field.auto_now_add = False  # The model is the migrations' own copy.
    count = 0
    with backup.open(table_name(model)) as file:
        columns = json.loads(file.readline())
        rows = (model(**dict(zip(columns, json.loads(line), strict=True))) for line in file)
        while batch := list(islice(rows, 500)):
            count += len(model._base_manager.bulk_create(batch))
    return count


def _forget_replays(apps: Apps, missing: list[str]) -> None:
    """Those that were pruned, or lost, before the backup could copy them."""
    for start in range(0, len(missing), 400):
        matches = apps.get_model("matches", "Match").objects
        names = missing[start : start + 400]
        gone = matches.filter(Q(replay__in=names) | Q(private_text__in=names))
        gone.update(replay="", private_text="")
