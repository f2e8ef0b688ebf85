"""What every form, button and long list on the site has in common."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.forms import BaseForm, CharField, Form, HiddenInput
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from spades_engine import InvalidRulesError

from ..inputs import number_in
from ..refusals import ForbiddenError, MissingError, RefusedError, TooOftenError


class Renderer(TemplatesSetting):
    form_template_name = "site/form.html"


class OnceForm(Form):
    """Sent twice, as by a double click, it is carried out once. See `actions/request_keys.py`."""

    once = CharField(widget=HiddenInput, required=False, initial=secrets.token_urlsafe)


def posted(request: HttpRequest) -> Any:
    """The data to bind a form to. An empty post is still a post."""
    return request.POST if request.method == "POST" else None


@contextmanager
def refusals_on(form: BaseForm) -> Iterator[None]:
    """A refusal is shown above the form, which keeps what was typed."""
    try:
        yield
    except (RefusedError, InvalidRulesError) as error:
        form.add_error(None, str(error))
        form.is_too_often = isinstance(error, TooOftenError)  # type: ignore[attr-defined]


def form_page(request: HttpRequest, template: str, form: BaseForm, **context: Any) -> HttpResponse:
    status = 429 if getattr(form, "is_too_often", False) else 200
    return render(request, template, {"form": form, **context}, status=status)


def local_path(request: HttpRequest, given: str, otherwise: str) -> str:
    is_an_address = given.startswith(("/", "http://", "https://"))
    is_local = is_an_address and url_has_allowed_host_and_scheme(given, {request.get_host()})
    return given if is_local else otherwise


def button(act: Callable[..., str]) -> Callable[..., HttpResponseBase]:
    """A view for one button. What it returns, or its refusal, is shown on the page it was on."""

    @wraps(act)
    def view(request: HttpRequest, **route: Any) -> HttpResponse:
        page = local_path(request, request.headers.get("Referer", ""), "/")
        if not request.user.is_authenticated:
            messages.warning(request, "Nothing was done yet. Sign in, and press the button again.")
            return redirect_to_login(page)
        if request.method != "POST":
            messages.warning(request, "Nothing was done. Go back and press the button again.")
            return redirect("home")
        try:
            messages.success(request, act(request, **route))
        except (ForbiddenError, MissingError):
            raise
        except RefusedError as error:
            messages.error(request, str(error))
        return redirect(page)

    return view


@dataclass(frozen=True)
class Page:
    rows: list[Any]
    previous: int | None
    next: int | None


def page_of(request: HttpRequest, rows: Any, size: int) -> Page:
    number = number_in(request.GET.get("page")) or 1
    found = list(rows[(number - 1) * size : number * size + 1])
    return Page(found[:size], number - 1 or None, number + 1 if len(found) > size else None)


def ways_in(request: HttpRequest) -> dict[str, object]:
    """For every template."""
    return {
        "has_passwords": settings.ARENA_PASSWORDS,
        "sends_mail": settings.SENDS_MAIL,
        "provider_name": settings.OIDC_PROVIDER and settings.OIDC_PROVIDER["name"],
    }
