"""Making a database ready to serve: on the first start, and after an upgrade."""

import fcntl
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from spades_arena.errors import HostError

from ..config.storage import fetch
from ..models.accounts import User
from ..models.ladders import FIRST_LADDER, Ladder, Season
from ..models.tournaments import LIVE, Tournament
from ..queries.exports import roster_rows
from .entries import enter_house_bots
from .fingerprints import queue_missing_fingerprints
from .judge_upgrades import follow_the_judge
from .ladders import save_ladder
from .ratings import refit_changed
from .rounds import keep_the_class
from .versions import house_versions

_ADVISORY_LOCK: Final = 0x5350414445


@contextmanager
def alone() -> Iterator[None]:
    """Parts that start together, on one machine or on several, take turns."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
            try:
                yield
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK])
        return
    with (settings.ARENA_DATA / "prepare.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def is_migrated() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def has_rows() -> bool:
    """Every server that has started has at least the house's account."""
    return User._meta.db_table in connection.introspection.table_names() and User.objects.exists()


def restore_mark() -> Path:
    return Path(settings.ARENA_DATA, "restore.unfinished")


def _check_no_restore_was_cut_short() -> None:
    if restore_mark().exists() and not has_rows():
        raise HostError(
            "A restore to this server was cut short, so it has none of the backup's rows. Run "
            f"`arena admin restore` again, or delete {restore_mark()} to start with nothing."
        )


def require_migrated() -> None:
    _check_no_restore_was_cut_short()
    if not (is_migrated() and has_rows()):
        raise HostError(
            f"No server of this version has started with the data folder {settings.ARENA_DATA} "
            "and this database. Check --data and DATABASE_URL, or run: arena admin prepare"
        )


def prepare() -> None:
    """Doing it again changes nothing."""
    with alone():
        _check_no_restore_was_cut_short()
        if not is_migrated():
            call_command("migrate", verbosity=0, interactive=False)
        follow_the_judge()
        _keep_earlier_classes()
        if not Ladder.objects.exists():
            save_ladder(Ladder(slug=FIRST_LADDER, name="Open"))
        for ladder in Ladder.objects.all():
            enter_house_bots(ladder)
        refit_changed()
        queue_missing_fingerprints()


def _keep_earlier_classes() -> None:
    """What closed before rosters were kept with it gets the roster as it is now."""
    for season in Season.objects.filter(roster__isnull=True).defer("table"):
        season.roster = roster_rows(season.ladder)
        season.save(update_fields=["roster"])
    for tournament in Tournament.objects.filter(roster__isnull=True).exclude(status__in=LIVE):
        keep_the_class(tournament)


def check_storage() -> None:
    """A worker that cannot see the server's files would fail every match that it took."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            fetch(house_versions()[0].archive, Path(folder, "archive"))
        except FileNotFoundError:
            raise HostError(
                "This machine cannot see the server's files. Give it the same ARENA_S3_BUCKET, "
                "or mount the shared folder and name it in ARENA_FILES."
            ) from None
