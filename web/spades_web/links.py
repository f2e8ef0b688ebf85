"""Absolute links to this site."""

from django.conf import settings
from django.http import HttpRequest
from rest_framework.request import Request


def absolute(request: HttpRequest | Request, path: str) -> str:
    """A proxy may hide the name that people use, so the public URL wins where there is one."""
    public: str = settings.ARENA_PUBLIC_URL
    return public + path if public else request.build_absolute_uri(path)
