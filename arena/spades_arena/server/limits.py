"""A host's limits for bots, from the environment."""

import os

from ..archives.members import ArchiveLimits
from ..errors import UsageError
from ..sandbox.program import Limits


def number_setting(name: str, default: int, least: int = 1) -> int:
    text = os.environ.get(name, "").strip()
    if not text:
        return default
    if not text.isdecimal() or int(text) < least:
        raise UsageError(f"{name} must be a whole number from {least} up, not {text!r}.")
    return int(text)


def bot_limits() -> Limits:
    return Limits(
        memory_mb=number_setting("ARENA_BOT_MEMORY_MB", Limits.memory_mb, 64),
        tmp_mb=number_setting("ARENA_BOT_TMP_MB", Limits.tmp_mb),
        tasks=number_setting("ARENA_BOT_TASKS", Limits.tasks, 32),
    )


def archive_limits() -> ArchiveLimits:
    return ArchiveLimits(
        packed_mb=number_setting("ARENA_MAX_PACKED_MB", ArchiveLimits.packed_mb),
        unpacked_mb=number_setting("ARENA_MAX_UNPACKED_MB", ArchiveLimits.unpacked_mb),
        files=number_setting("ARENA_MAX_FILES", ArchiveLimits.files),
    )
