"""The page that says why there is no page."""

import errno
import sys

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from spades_arena.hosting.jobs.process import error_number

from ..config.storage import StorageError
from ..refusals import NO_ROOM, RefusedError

_FULL_DATABASE = ("SQLITE_FULL", "53100")
_TITLES = {403: "Not allowed", 404: "Not found", 429: "Too often"}


def error_page(request: HttpRequest, status: int, message: str, title: str = "") -> HttpResponse:
    context = {"title": title or _TITLES.get(status, "That cannot be done"), "message": message}
    return render(request, "site/error.html", context, status=status)


class ShowRefusals(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, RefusedError):
            return error_page(request, error.status, str(error))
        return None


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 404, "There is no page at this address.")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return error_page(
        request,
        403,
        "The form has expired, or cookies are blocked. Go back, reload the page and send it again. "
        "If this repeats behind a proxy, the host should set --public-url.",
    )


def server_error(request: HttpRequest) -> HttpResponse:
    """Drawn without the request, since the database may be what failed."""
    status, message = _explain(sys.exception())
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message}, status=status)
    context = {"title": "The arena failed", "message": message}
    return HttpResponse(render_to_string("site/error.html", context), status=status)


def _explain(error: BaseException | None) -> tuple[int, str]:
    """The error's own words are only logged, since they may name hosts and paths."""
    cause = getattr(error, "__cause__", None)
    is_full = getattr(cause, "sqlite_errorname", getattr(cause, "sqlstate", "")) in _FULL_DATABASE
    if is_full or error_number(error) in (errno.ENOSPC, errno.EDQUOT):
        return 503, NO_ROOM
    if isinstance(error, StorageError | OperationalError):
        part = "file storage" if isinstance(error, StorageError) else "database"
        return 503, f"The server's {part} is full or out of reach. Try again, or tell its host."
    return 500, "The cause is in the host's log. Try again."
