"""The house bots, stored as versions like anyone's."""

import io

from django.core.files import File
from django.db import transaction

from spades_arena.archives.bundle import Bundle
from spades_arena.house.catalogue import HOUSE_BOTS, OWNER
from spades_arena.sandbox.platforms import Platform

from ..accounts.models import User
from .models import Version
from .versions import add_version, storing, versions_named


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
            with storing(File(packed), f"{bot.name}.zip") as archive, transaction.atomic():
                version = add_version(owner, bot.name, archive, bot.version)
        versions.append(version)
    return versions
