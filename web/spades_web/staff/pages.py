from typing import Final

from django.contrib import messages
from django.db import transaction
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from spades_arena.house.catalogue import OWNER

from ..accounts.access import signed_in
from ..accounts.models import User
from ..clubs.models import Club
from ..contests.visibility import contests_for, find_contest
from ..ladders.models import Ladder
from ..matches.filters import listed_matches
from ..site.forms import form_page, posted, refusals_on
from ..site.paging import page_of
from ..submissions.following import submissions_for
from ..tournaments.founding import found
from ..work.fleet import Fleet, live_workers
from ..work.models import UNFINISHED, Status, Worker
from .forms import LadderForm, TournamentForm
from .guard import staff_only

_SHOWN: Final = 25


@staff_only
def overview(request: HttpRequest) -> HttpResponse:
    matches = listed_matches(request.user)
    waiting = matches.filter(status__in=UNFINISHED)
    live = set(live_workers())
    context = {
        "fleet": Fleet.now(),
        "workers": [(each, each in live) for each in Worker.objects.order_by("-seen_at")[:100]],
        "waiting": waiting.count(),
        "queue": waiting.order_by("-status", "-priority", "pk")[:_SHOWN],
        "uploads": submissions_for(request.user).filter(status__in=UNFINISHED).reverse()[:_SHOWN],
        "failed": matches.filter(status=Status.FAILED)[:5],
        "ladders": contests_for(Ladder, request.user).select_related("club"),
        "clubs": Club.objects.annotate(size=Count("members")).order_by("slug"),
    }
    return render(request, "staff/overview.html", context)


@staff_only
def ladder_form(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    ladder = find_contest(Ladder, slug, request.user) if slug else Ladder()
    form = LadderForm(ladder, posted(request))
    if form.is_valid():
        with refusals_on(form), transaction.atomic():
            form.save()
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
            tournament, expected = found(signed_in(request.user), form.plan(), dry_run=not is_final)
            if is_final:
                return redirect(tournament)
    return form_page(request, "staff/tournament.html", form, estimates=expected)


@staff_only
def people(request: HttpRequest) -> HttpResponse:
    search = request.GET.get("search", "").replace("\0", "").strip()
    found = User.objects.exclude(username=OWNER).filter(username__icontains=search)
    page = page_of(request, found.order_by("username").prefetch_related("bots"), 50)
    return render(request, "staff/people.html", {"page": page, "search": search})


@staff_only
def club_page(request: HttpRequest, slug: str) -> HttpResponse:
    club = get_object_or_404(Club, slug=slug)
    context = {"club": club, "members": club.members.order_by("username")}
    return render(request, "staff/club.html", context)
