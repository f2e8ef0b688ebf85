"""Storing an archive as a bot's next version. The house bots are stored like anyone's."""

import io
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from django.core.files import File
from django.db import transaction
from django.db.models import Max, Q
from django.utils import timezone

from spades_arena.bots.archives.bundle import Bundle
from spades_arena.bots.archives.judge_use import judge_hash, judge_importer
from spades_arena.bots.house.catalogue import HOUSE_BOTS, OWNER
from spades_arena.sandbox.platforms import Platform

from ..config.storage import discard, hash_of, store_file
from ..models.accounts import User
from ..models.bots import Bot, Version
from ..refusals import RefusedError
from .accounts import lock_owner


@dataclass(frozen=True)
class StoredArchive:
    name: str
    file_name: str
    size: int
    sha256: str


@contextmanager
def stored_archive(file: "File[bytes]", file_name: str) -> Iterator[StoredArchive]:
    """Save the file before any transaction begins, and remove it if the block fails."""
    sha256, key = hash_of(file), secrets.token_hex(16)
    name = store_file(f"archives/{key[:2]}/{key}", file)
    try:
        yield StoredArchive(name, file_name[-200:], file.size, sha256)
    except BaseException:
        discard(name)
        raise


def add_version(
    owner: User,
    name: str,
    archive: StoredArchive,
    least_number: int = 1,
    *,
    imports_judge: bool,
    uploaded_at: datetime | None = None,
    uploaded_by: User | None = None,
    language: str = "",
) -> Version:
    """Call it in a transaction."""
    lock_owner(owner.pk)
    bot = owner.bots.filter(name__iexact=name).first() or owner.bots.create(name=name)
    if bot.is_erased:
        raise RefusedError(f"{bot} was deleted. Give this bot another name.")
    return bot.versions.create(
        number=max(least_number, _next_number(bot)),
        archive=archive.name,
        file_name=archive.file_name,
        size=archive.size,
        sha256=archive.sha256,
        uploaded_at=uploaded_at or timezone.now(),
        uploaded_by=uploaded_by,
        language=language,
        judge=judge_hash() if imports_judge else "",
    )


def _next_number(bot: Bot) -> int:
    last: int = bot.versions.aggregate(last=Max("number", default=0))["last"]
    return last + 1


@transaction.atomic
def renewed(version: Version) -> Version:
    """The same upload with the judge that is installed."""
    if not version.has_another_judge:
        return version
    lock_owner(version.bot.owner_id)
    upload = version.upload
    same_files = Version.objects.filter(Q(pk=upload.pk) | Q(renews=upload))
    if known := same_files.filter(judge=judge_hash()).first():
        return known
    fields = same_files.values().get(pk=upload.pk)
    new = {"number": _next_number(upload.bot), "judge": judge_hash(), "renews_id": upload.pk}
    return Version.objects.create(**fields | new | {"id": None})


def house_versions() -> list[Version]:
    """The current version of each, stored now if this server has not seen it."""
    owner, _ = User.objects.get_or_create(
        username=OWNER, defaults={"is_active": False, "password": "!"}
    )
    versions = []
    for bot in HOUSE_BOTS.values():
        # A change of judge takes a number too, so it is the file's name that tells a release.
        name = f"{bot.name}.zip" if bot.version == 1 else f"{bot.name}-{bot.version}.zip"
        stored = Version.objects.filter(bot__owner=owner, file_name=name, renews=None).first()
        if stored is None:
            packed, bundle = io.BytesIO(), Bundle.of_contents(bot.files(), Platform.here())
            bundle.pack(packed)
            imports_judge = bool(judge_importer(bundle.files))
            with stored_archive(File(packed), name) as archive, transaction.atomic():
                stored = add_version(
                    owner, bot.name, archive, bot.version, imports_judge=imports_judge
                )
        versions.append(renewed(stored))
    return versions
