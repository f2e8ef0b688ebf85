"""The queue, the workers, people and clubs, and the pages that hold staff's forms."""

from typing import Final

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from ...actions.ladders import change_ladder
from ...actions.tournaments import create_tournament
from ...models.jobs import UNFINISHED, JobStatus
from ...models.ladders import Ladder
from ...queries.access import signed_in
from ...queries.accounts import clubs_with_sizes, find_club, people_named
from ...queries.matches import listed_matches
from ...queries.visibility import contests_for, find_contest, submissions_for
from ...queries.workers import Fleet, recent_workers
from ..forms import form_page, page_of, posted, refusals_on, staff_only
from .forms import LadderForm, TournamentForm

_SHOWN: Final = 25


@staff_only
def overview(request: HttpRequest) -> HttpResponse:
    matches = listed_matches(request.user)
    waiting = matches.filter(status__in=UNFINISHED)
    context = {
        "fleet": Fleet.now(),
        "workers": recent_workers(),
        "waiting": waiting.count(),
        "queue": waiting.order_by("-status", "-priority", "pk")[:_SHOWN],
        "uploads": submissions_for(request.user).filter(status__in=UNFINISHED).reverse()[:_SHOWN],
        "failed": matches.filter(status=JobStatus.FAILED)[:5],
        "ladders": contests_for(Ladder, request.user).select_related("club"),
        "clubs": clubs_with_sizes(),
    }
    return render(request, "staff/overview.html", context)


@staff_only
def ladder_form(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    ladder = find_contest(Ladder, slug, request.user) if slug else Ladder()
    form = LadderForm(ladder, posted(request))
    if form.is_valid():
        with refusals_on(form):
            change_ladder(ladder, form.changes())
            messages.success(request, f"The ladder {ladder} is saved.")
            return redirect(ladder)
    return form_page(request, "staff/ladder.html", form, slug=slug)


@staff_only
def tournament_form(request: HttpRequest) -> HttpResponse:
    """A plan is only estimated, until the organiser has seen that and presses Create."""
    form, expected = TournamentForm(posted(request)), None
    if form.is_valid():
        is_final = "create" in request.POST
        with refusals_on(form):
            tournament, expected = create_tournament(
                signed_in(request.user), form.plan(), dry_run=not is_final
            )
            if is_final:
                return redirect(tournament)
    return form_page(request, "staff/tournament.html", form, estimates=expected)


@staff_only
def people(request: HttpRequest) -> HttpResponse:
    search = request.GET.get("search", "").replace("\0", "").strip()
    page = page_of(request, people_named(search), 50)
    return render(request, "staff/people.html", {"page": page, "search": search})


@staff_only
def club_page(request: HttpRequest, slug: str) -> HttpResponse:
    club = find_club(slug)
    context = {"club": club, "members": club.members.order_by("username")}
    return render(request, "staff/club.html", context)
