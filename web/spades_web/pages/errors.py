"""The page that says why there is no page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from ..refusals import RefusedError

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
    context = {"title": "The arena failed", "message": "The cause is in the host's log. Try again."}
    return HttpResponse(render_to_string("site/error.html", context), status=500)
