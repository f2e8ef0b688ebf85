"""Opening and watching live tables. The table itself is the page of `arena table`."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Final

from django import forms
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import URLPattern, path, reverse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods

from spades_arena.browser.table import PAGE
from spades_arena.browser.table.hints import hint_for
from spades_arena.browser.table.scenes import count_scenes
from spades_engine import RULE_SETS

from ..actions.analyses import request_analysis
from ..actions.live_games import make_move
from ..actions.rate_limits import RateLimit
from ..actions.seating import (
    USUAL_BOT,
    check_invitation,
    join_table,
    leave_table,
    open_table,
    start_table,
)
from ..config.links import absolute
from ..inputs import until_news
from ..models.entries import IS_LISTED
from ..models.ladders import Ladder
from ..models.live_tables import INVITE, LiveTable
from ..queries import live_tables as tables
from ..queries.access import signed_in
from ..queries.guest_standings import guest_standings
from ..queries.visibility import contests_for, entries_for, find_contest
from ..refusals import RefusedError
from .forms import OnceForm, form_page, page_of, posted, refusals_on

_WAIT_SECONDS: Final = 20
_SUGGESTED: Final = 300
_HINTS: Final = RateLimit("hints", 100, 10)


def _seat_field(label: str, help_text: str = "") -> forms.CharField:
    widget = forms.TextInput({"list": "players", "autocapitalize": "none"})
    return forms.CharField(
        label=label, initial=USUAL_BOT, max_length=100, help_text=help_text, widget=widget
    )


class TableForm(OnceForm):
    N = _seat_field("Your partner", f"A bot, or “{INVITE}” for a friend who comes by a link.")
    E = _seat_field("East, on your right")
    W = _seat_field("West, on your left")
    rules = forms.ChoiceField(
        choices=[("", "as on the ladder"), *((name, name) for name in RULE_SETS)], required=False
    )


def table_list(request: HttpRequest) -> HttpResponse:
    form, visitor = TableForm(posted(request)), request.user
    if form.is_bound and not visitor.is_authenticated:
        return redirect_to_login(request.path)
    if form.is_valid():
        with refusals_on(form):
            given = dict(form.cleaned_data)
            seats = {seat: given.pop(seat) for seat in "NEW"}
            return redirect(open_table(signed_in(visitor), seats, **given))
    listed = entries_for(visitor).filter(IS_LISTED).select_related("bot__owner")
    return form_page(
        *(request, "tables/list.html", form),
        tables=tables.open_tables(visitor),
        players=[INVITE, *dict.fromkeys(str(entry.bot) for entry in listed[:_SUGGESTED])],
        ladders=contests_for(Ladder, visitor),
    )


def guests_page(request: HttpRequest, slug: str) -> HttpResponse:
    ladder, form = find_contest(Ladder, slug, request.user), OnceForm(posted(request))
    if "rated" in request.POST and form.is_valid():
        with refusals_on(form):
            guest = signed_in(request.user)
            return redirect(open_table(guest, ladder=slug, rated=True, **form.cleaned_data))
    page = page_of(request, guest_standings(ladder), 50)
    return form_page(request, "tables/guests.html", form, ladder=ladder, page=page)


@login_required
def join_page(request: HttpRequest, id: int, invitation: str) -> HttpResponse:
    table, form = tables.find_table(id, request.user), forms.Form(posted(request))
    check_invitation(table, invitation)
    if table.seat_of(request.user.pk) is not None:
        return redirect(table)
    if form.is_valid():
        with refusals_on(form):
            join_table(table, signed_in(request.user), invitation)
            return redirect(table)
    return form_page(request, "tables/join.html", form, table=table)


@ensure_csrf_cookie
def table_page(request: HttpRequest, id: int) -> HttpResponse:
    tables.find_table(id, request.user)
    return HttpResponse(PAGE.read_text().replace('"static/', f'"{static("viewer/")}'))


def _route(address: str, method: str, answer: Callable[..., Any]) -> URLPattern:
    """One that the table's page asks. `answer` is given the request and the table."""

    @require_http_methods([method])
    @wraps(answer)
    def view(request: HttpRequest, id: int, **more: Any) -> HttpResponse:
        try:
            found = answer(request, tables.find_table(id, request.user), **more)
        except RefusedError as error:
            found = JsonResponse({"detail": str(error)}, status=error.status)
        response = found if isinstance(found, JsonResponse) else JsonResponse(found, safe=False)
        response["Cache-Control"] = "no-store"
        return response

    return path(f"tables/<int:id>/{address}", view)


def _news(request: HttpRequest, table: LiveTable, seen: int | None = None) -> JsonResponse:
    news = tables.page_news(table, request.user, seen)
    if news["is_waiting"] and news["seat"]:
        news["invitation"] = absolute(request, table.invitation_path)
    wait = 0 if news["scenes"] or news["ending"] or news["is_waiting"] else _WAIT_SECONDS
    return JsonResponse(news, headers=until_news(table.pk, table.revision, wait))


def _hint(request: HttpRequest, table: LiveTable, seen: int) -> list[dict[str, Any]]:
    if not tables.has_hints(table):
        raise RefusedError("This table has no hints.")
    if not tables.is_asked(table, request.user) or seen != count_scenes(table.game):
        return []
    _HINTS.spend(request.user.pk)
    return hint_for(table.game.hands[-1].view())


def _move(request: HttpRequest, table: LiveTable, seen: int, move: str) -> dict[str, bool]:
    """A page that is behind, as after a move in another tab, only needs to catch up."""
    is_due = seen == count_scenes(table.game) and tables.is_asked(table, request.user)
    if is_due:
        make_move(table, signed_in(request.user), table.turn, move)
    return {"made": is_due}


def _analysis(request: HttpRequest, table: LiveTable) -> dict[str, str]:
    if table.match is None:
        raise RefusedError("The game has no replay yet.")
    if request.user.is_authenticated:
        request_analysis(table.match, signed_in(request.user))
    return {"url": reverse("viewer", args=[table.match.pk])}


def _doing(action: Callable[..., None]) -> Callable[..., dict[str, Any]]:
    def answer(request: HttpRequest, table: LiveTable) -> dict[str, Any]:
        action(table, signed_in(request.user))
        return {}

    return answer


urlpatterns = [
    path("tables/", table_list, name="tables"),
    path("tables/<int:id>/", table_page, name="table"),
    path("tables/<int:id>/join/<str:invitation>/", join_page, name="join-table"),
    path("ladders/<str:slug>/guests/", guests_page, name="guests"),
    _route("setting", "GET", lambda request, table: tables.page_setting(table, request.user)),
    _route("news/", "GET", _news),
    _route("news/<int:seen>", "GET", _news),
    _route("hint/<int:seen>", "GET", _hint),
    _route("move/<int:seen>/<str:move>", "POST", _move),
    _route("start", "POST", _doing(start_table)),
    _route("leave", "POST", _doing(leave_table)),
    _route("analysis", "POST", _analysis),
]
