"""Every view under /admin/ is wrapped in this."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponseBase

from ..accounts.access import require_staff


def staff_only(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    @login_required
    @wraps(view)
    def guarded(request: HttpRequest, **route: Any) -> HttpResponseBase:
        require_staff(request.user)
        return view(request, **route)

    return guarded
