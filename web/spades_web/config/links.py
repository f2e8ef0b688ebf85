"""Absolute links to this site."""

from pathlib import Path

from django.conf import settings
from django.http import HttpRequest
from rest_framework.request import Request

from spades_arena.cli.client.credentials import DEFAULT_URL


def absolute(request: HttpRequest | Request, path: str) -> str:
    """A proxy may hide the name that people use, so the public URL wins where there is one."""
    public: str = settings.ARENA_PUBLIC_URL
    return public + path if public else request.build_absolute_uri(path)


def _address_file() -> Path:
    return Path(settings.ARENA_DATA, "address")


def remember_address(address: str) -> None:
    """For commands, which have no request to tell them where the site is."""
    _address_file().write_text(address)


def from_the_command_line(path: str) -> str:
    last = _address_file().read_text() if _address_file().exists() else ""
    return f"{settings.ARENA_PUBLIC_URL or last or DEFAULT_URL}{path}"
