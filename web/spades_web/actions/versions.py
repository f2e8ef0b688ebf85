"""Storing an archive as a bot's next version. The house bots are stored like anyone's."""

import io
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from django.core.files import File
from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from spades_arena.bots.archives.bundle import Bundle
from spades_arena.bots.house.catalogue import HOUSE_BOTS, OWNER
from spades_arena.sandbox.platforms import Platform

from ..config.storage import discard, hash_of, store_file
from ..models.accounts import User
from ..models.bots import Version
from ..queries.versions import versions_named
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
    number: int | None = None,
    *,
    uploaded_at: datetime | None = None,
    language: str = "",
) -> Version:
    """Call it in a transaction."""
    lock_owner(owner.pk)
    bot = owner.bots.filter(name__iexact=name).first() or owner.bots.create(name=name)
    return bot.versions.create(
        number=number or (bot.versions.aggregate(last=Max("number"))["last"] or 0) + 1,
        archive=archive.name,
        file_name=archive.file_name,
        size=archive.size,
        sha256=archive.sha256,
        uploaded_at=uploaded_at or timezone.now(),
        language=language,
    )


def house_versions() -> list[Version]:
    """The current version of each, stored now if this server has not seen it."""
    owner, _ = User.objects.get_or_create(
        username=OWNER, defaults={"is_active": False, "password": "!"}
    )
    versions = []
    for bot in HOUSE_BOTS.values():
        version = versions_named(bot.label).first()
        if version is None:
            packed = io.BytesIO()
            Bundle.of_contents(bot.files(), Platform.here()).pack(packed)
            with stored_archive(File(packed), f"{bot.name}.zip") as archive, transaction.atomic():
                version = add_version(owner, bot.name, archive, bot.version)
        versions.append(version)
    return versions
