"""Storing an archive as a bot's next version, and finding bots by name."""

import hashlib
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.core.files import File
from django.core.files.storage import default_storage
from django.db.models import Max, QuerySet

from ..accounts.models import User
from ..names import NAME_PATTERN
from .models import Bot, Version


@dataclass(frozen=True)
class StoredArchive:
    name: str
    file_name: str
    size: int
    sha256: str


@contextmanager
def storing(file: "File[bytes]", file_name: str) -> Iterator[StoredArchive]:
    """Save the file before any transaction begins, and remove it if the block fails."""
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    key = secrets.token_hex(16)
    file.seek(0)
    name = default_storage.save(f"archives/{key[:2]}/{key}", file)
    try:
        yield StoredArchive(name, file_name[-200:], file.size, digest.hexdigest())
    except BaseException:
        default_storage.delete(name)
        raise


def lock_owner(owner_id: int) -> None:
    """Puts a person's simultaneous requests in a line, so that no quota is passed by a race."""
    User.objects.select_for_update(no_key=True).get(pk=owner_id)


def add_version(
    owner: User, name: str, archive: StoredArchive, number: int | None = None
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
    )


def bots_named(owner: str, name: str) -> QuerySet[Bot]:
    if not re.fullmatch(f"{NAME_PATTERN}/{NAME_PATTERN}", f"{owner}/{name}"):
        return Bot.objects.none()
    return Bot.objects.select_related("owner").filter(
        owner__username__iexact=owner, name__iexact=name
    )


def versions_named(label: str) -> QuerySet[Version]:
    """`owner/name@3` is one version, and `owner/name` is all of that bot's."""
    found = re.fullmatch(r"([^/]*)/([^@]*)(?:@([0-9]{1,9}))?", label)
    if found is None:
        return Version.objects.none()
    versions = Version.objects.filter(bot__in=bots_named(found[1], found[2]))
    return versions.filter(number=found[3]) if found[3] else versions
