from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from ..contests.visibility import contests_for
from ..ladders.models import Ladder
from ..ladders.seasons import table_row
from ..ladders.standings import standings
from ..manual.downloads import install_line
from ..matches.filters import listed_matches
from ..tournaments.models import Stage, Tournament
from ..work.models import Status


def home(request: HttpRequest) -> HttpResponse:
    ladder = contests_for(Ladder, request.user).first()
    under_way = contests_for(Tournament, request.user).filter(stage__in=(Stage.OPEN, Stage.RUNNING))
    context = {
        "ladder": ladder,
        "rows": [table_row(entry) for entry in standings(ladder)[:8]] if ladder else [],
        "matches": listed_matches(request.user).filter(status=Status.FINISHED)[:8],
        "tournaments": under_way[:5],
        "install": install_line(request),
    }
    return render(request, "site/home.html", context)
