"""A file whose age a container's health check can read, for the parts that have no port."""

from contextlib import suppress

from django.conf import settings


def show_life(part: str) -> None:
    with suppress(OSError):
        (settings.ARENA_DATA / f"{part}.alive").touch()
