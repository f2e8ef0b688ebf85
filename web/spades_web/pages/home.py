"""The front page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from ..models.jobs import JobStatus
from ..models.ladders import Ladder
from ..models.tournaments import LIVE, Tournament
from ..queries.exports import standings_row
from ..queries.matches import listed_matches
from ..queries.standings import standings
from ..queries.visibility import contests_for
from .manual.views import wheel_url


def home(request: HttpRequest) -> HttpResponse:
    ladder = contests_for(Ladder, request.user).first()
    under_way = contests_for(Tournament, request.user).filter(status__in=LIVE)
    context = {
        "ladder": ladder,
        "rows": [standings_row(entry) for entry in standings(ladder)[:8]] if ladder else [],
        "matches": listed_matches(request.user).filter(status=JobStatus.FINISHED)[:8],
        "tournaments": under_way[:5],
        "wheel": wheel_url(request),
    }
    return render(request, "site/home.html", context)
