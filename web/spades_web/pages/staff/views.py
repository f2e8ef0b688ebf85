"""The queue, the workers and the people."""

from typing import Final

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from ...models.jobs import UNFINISHED, JobStatus
from ...models.ladders import Ladder
from ...queries.accounts import people_named, undelivered_mail
from ...queries.clubs import clubs_with_sizes
from ...queries.matches import listed_matches
from ...queries.visibility import contests_for, submissions_for
from ...queries.workers import Fleet, recent_workers
from ..forms import page_of

_SHOWN: Final = 25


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
        "undelivered": undelivered_mail()[:_SHOWN],
        "clubs": clubs_with_sizes(),
    }
    return render(request, "staff/overview.html", context)


def people(request: HttpRequest) -> HttpResponse:
    search = request.GET.get("search", "").replace("\0", "").strip()
    page = page_of(request, people_named(search), 50)
    return render(request, "staff/people.html", {"page": page, "search": search})
