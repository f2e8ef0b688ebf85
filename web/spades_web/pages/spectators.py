"""A tournament on a projector. Whoever opens the link, it shows only what is revealed."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page

from ..inputs import number_in
from ..models.tournaments import TournamentStatus
from ..queries import brackets
from ..queries.finals import deciding_game
from ..queries.tournaments import TournamentReport, revealed_fixtures
from ..queries.visibility import find_watched
from ..refusals import MissingError


@never_cache
def watch_page(request: HttpRequest, key: str) -> HttpResponse:
    """As it stood after `shown` fixtures. By default, after all that are revealed."""
    tournament = find_watched(key)
    revealed, asked = revealed_fixtures(tournament), number_in(request.GET.get("shown"))
    shown = len(revealed) if asked is None else min(asked, len(revealed))
    is_whole = tournament.status == TournamentStatus.FINISHED and not tournament.hidden
    report = TournamentReport(tournament, None if is_whole and shown == len(revealed) else shown)
    context = {"tournament": tournament, "report": report, "shown": shown}
    context["revealed"] = len(revealed)
    context["round_began"] = sum(each.round < revealed[-1].round for each in revealed)
    if report.schedule and report.schedule.format.is_knockout:
        context["parts"] = brackets.bracket_parts(report)
    elif report.schedule:
        context["parts"] = {"Rounds": dict(reversed(brackets.rounds(report).items()))}
    return render(request, "tournaments/watch.html", context)


@gzip_page
@never_cache
def watched_game(request: HttpRequest, key: str, number: int) -> JsonResponse:
    """`number` counts the fixtures from 0."""
    revealed = revealed_fixtures(find_watched(key))
    if number >= len(revealed):
        raise MissingError("That fixture is not revealed yet.")
    return JsonResponse(deciding_game(revealed[number]))
