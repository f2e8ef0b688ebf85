"""Finding bots and versions by name, whoever is asking."""

import re

from django.core.files import File
from django.db.models import Q, QuerySet

from spades_arena.bots.house.catalogue import OWNER

from ..config.storage import open_for_a_visitor
from ..models.bots import Bot, Version
from ..models.jobs import JobStatus
from ..models.names import NAME_PATTERN
from ..models.submissions import Submission
from ..refusals import MissingError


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


def accepted_versions() -> QuerySet[Version]:
    """The newest first."""
    passed = Submission.objects.filter(status=JobStatus.FINISHED, failed_step="").values("version")
    versions = Version.objects.filter(Q(pk__in=passed) | Q(bot__owner__username=OWNER))
    return versions.exclude(archive="").select_related("bot__owner").order_by("-number")


def accepted_uploads() -> QuerySet[Version]:
    return accepted_versions().exclude(bot__owner__username=OWNER)


def open_archive(version: Version) -> "File[bytes]":
    if version.is_erased:
        raise MissingError(f"{version} was deleted.")
    return open_for_a_visitor(version.archive, f"The archive of {version}", version.sha256)


def ending_of(archive: "File[bytes]") -> str:
    """For a name that is ours, not the uploader's. It leaves the file at its start."""
    start = archive.read(2)
    archive.seek(0)
    return {b"PK": "zip", b"\x1f\x8b": "tar.gz"}.get(start, "py")
