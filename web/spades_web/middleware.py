"""Steps that every request passes through."""

from collections.abc import Callable
from typing import TypeAlias
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse

from spades_arena.bots.archives.members import MEGABYTE
from spades_arena.errors import ArchiveError

from .pages.errors import error_page
from .queries.accounts import issuer

Handler: TypeAlias = Callable[[HttpRequest], HttpResponse]


def behind_a_proxy(get_response: Handler) -> Handler:
    """With an https public URL, a proxy that does not name the scheme is taken to have used TLS.

    Otherwise it would be redirected to https for ever.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        # Monitors go round it, by an IP address and over plain HTTP. Neither answer holds a link.
        if request.path in ("/health/", "/health", "/metrics"):
            request.META |= {"HTTP_HOST": "localhost", "HTTP_X_FORWARDED_PROTO": "https"}
        if settings.SECURE_PROXY_SSL_HEADER:
            request.META.setdefault("HTTP_X_FORWARDED_PROTO", "https")
        return get_response(request)

    return middleware


def content_security_policy(get_response: Handler) -> Handler:
    """No inline script or style, and nothing from another host."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response, forms_go_to = get_response(request), "'self'"
        if provider := urlsplit(issuer()).netloc:  # It may pass the browser on to other hosts.
            forms_go_to += f" https: {provider}"
        response["Content-Security-Policy"] = (
            "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
            f"form-action {forms_go_to}; frame-ancestors 'none'"
        )
        return response

    return middleware


def largest_body() -> int:
    most: int = (settings.ARENA_ARCHIVE_LIMITS.packed_mb + 1) * MEGABYTE
    return most


def refuse_oversized_bodies(get_response: Handler) -> Handler:
    """Before anything, even the check of a form's CSRF token, reads the body."""

    def middleware(request: HttpRequest) -> HttpResponse:
        stated = str(request.META.get("CONTENT_LENGTH", ""))
        length = int(stated) if stated.isdecimal() else 0
        try:
            if length > largest_body():
                settings.ARENA_ARCHIVE_LIMITS.check_packed(length)
        except ArchiveError as error:
            if request.path.startswith("/api/"):
                return JsonResponse({"detail": str(error)}, status=400)
            return error_page(request, 400, f"{error} Nothing was kept.", "That file is too large")
        return get_response(request)

    return middleware
