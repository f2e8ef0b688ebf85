"""The front page, and the route that a load balancer or a container's health check asks."""

from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from ..models.jobs import JobStatus
from ..models.ladders import Ladder
from ..models.tournaments import Tournament, TournamentStatus
from ..queries.exports import table_row
from ..queries.matches import listed_matches
from ..queries.standings import standings
from ..queries.visibility import contests_for
from ..queries.workers import workload
from .manual.views import wheel_url


def home(request: HttpRequest) -> HttpResponse:
    ladder = contests_for(Ladder, request.user).first()
    under_way = contests_for(Tournament, request.user).filter(
        status__in=(TournamentStatus.OPEN, TournamentStatus.RUNNING)
    )
    context = {
        "ladder": ladder,
        "rows": [table_row(entry) for entry in standings(ladder)[:8]] if ladder else [],
        "matches": listed_matches(request.user).filter(status=JobStatus.FINISHED)[:8],
        "tournaments": under_way[:5],
        "wheel": wheel_url(request),
    }
    return render(request, "site/home.html", context)


@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """200 while the site can reach its database. Having no workers does not make it unwell."""
    try:
        counts = workload()
    except Error:
        return JsonResponse({"status": "the database does not answer"}, status=503)
    return JsonResponse({"status": "ok", **counts})
