"""A host's settings, from the environment: the limits for bots, and the server's address."""

import os
from contextlib import suppress
from urllib.parse import urlsplit

from spades_arena.bots.archives.members import ArchiveLimits
from spades_arena.errors import UsageError
from spades_arena.sandbox.program import BuildLimits, Limits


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


def build_limits() -> BuildLimits:
    return BuildLimits(
        seconds=number_setting("ARENA_BUILD_SECONDS", BuildLimits.seconds),
        memory_mb=number_setting("ARENA_BUILD_MEMORY_MB", BuildLimits.memory_mb, 64),
        disk_mb=number_setting("ARENA_BUILD_DISK_MB", BuildLimits.disk_mb),
        tasks=number_setting("ARENA_BUILD_TASKS", BuildLimits.tasks, 32),
    )


def archive_limits() -> ArchiveLimits:
    return ArchiveLimits(
        packed_mb=number_setting("ARENA_MAX_PACKED_MB", ArchiveLimits.packed_mb),
        unpacked_mb=number_setting("ARENA_MAX_UNPACKED_MB", ArchiveLimits.unpacked_mb),
        files=number_setting("ARENA_MAX_FILES", ArchiveLimits.files),
    )


def public_url(chosen: str | None = None) -> str:
    """The address that people use, with no final slash. Empty if the host has named none."""
    url = (chosen or os.environ.get("ARENA_PUBLIC_URL", "")).strip().rstrip("/")
    if not url:
        return ""
    with suppress(ValueError):
        parts = urlsplit(url)
        is_bare = not (parts.path or parts.query or parts.fragment or parts.username)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and is_bare:
            # As a browser writes an origin, which the check of a form's source compares it with.
            usual_port = {"http": ":80", "https": ":443"}[parts.scheme]
            return f"{parts.scheme}://{parts.netloc.lower().removesuffix(usual_port)}"
    raise UsageError(
        f"The public URL should look like https://spades.example.org, with no path, not {url!r}."
    )
