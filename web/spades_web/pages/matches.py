"""Matches, their logs and the replay viewer."""

from collections.abc import Callable
from typing import Any, Final

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.defaultfilters import pluralize
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page

from spades_arena.browser.viewer.display import overview, pair_display
from spades_arena.errors import ReplayError, UsageError
from spades_arena.replays.records import Private
from spades_arena.replays.replay import Replay
from spades_arena.text.printable import printable

from ..actions.analyses import GAMES_AT_ONCE, request_analysis
from ..inputs import number_in, sentences
from ..models.jobs import UNFINISHED, JobStatus
from ..models.ladders import Ladder
from ..models.matches import Match, MatchKind
from ..queries.access import signed_in
from ..queries.analyses import analysis_progress, analysis_summary, stored_analysis
from ..queries.matches import RESULTS, MatchFilter, listed_matches
from ..queries.partners import rest_of_the_table
from ..queries.replays import (
    opened,
    private_text_for,
    read_private_text,
    readable_seats,
    why_no_replay,
)
from ..queries.visibility import contests_for, find_match
from ..queries.workers import why_match_waits
from ..refusals import ForbiddenError, MissingError, RefusedError, label_of
from .forms import button, page_of

_ROWS: Final = 50
_TEXTS: Final = 50


def match_list(request: HttpRequest) -> HttpResponse:
    chosen = MatchFilter(request.GET, listed_matches(request.user), request=request)
    choices = {
        "result": RESULTS,
        "ladder": contests_for(Ladder, request.user).values_list("slug", flat=True),
        "kind": MatchKind.values,
        "status": JobStatus.values,
    }
    context: dict[str, Any] = {
        "choices": [(name, request.GET.get(name), values) for name, values in choices.items()]
    }
    try:
        if not chosen.is_valid():
            raise RefusedError(
                sentences({label_of(key): list(said) for key, said in chosen.errors.items()})
            )
        context["page"] = page_of(request, chosen.qs, _ROWS)
    except RefusedError as error:
        context["problem"] = str(error)
    return render(request, "matches/list.html", context)


def match_page(request: HttpRequest, id: int) -> HttpResponse:
    match = find_match(id, request.user)
    games = match.games_with_blame
    context = {
        "match": match,
        **analysis_progress(match),
        "analysis": analysis_summary(match),
        "is_unfinished": match.status in UNFINISHED,
        "why_it_waits": why_match_waits(match),
        "no_replay": why_no_replay(match),
        "has_logs": any(readable_seats(match, request.user).values()),
        "page": page_of(request, [games[n : n + 2] for n in range(0, len(games), 2)], _ROWS),
        "table": rest_of_the_table(match).defer("games", "digest"),
        "difference": match.tally.elo_difference() if match.games[1:] else None,
        "live_table": match.live_table if match.kind == MatchKind.TABLE else None,
    }
    return render(request, "matches/match.html", context)


@cache_control(private=True)
@login_required
def logs_page(request: HttpRequest, id: int) -> HttpResponse:
    match = find_match(id, request.user)
    if not any(readable_seats(match, request.user).values()):
        raise ForbiddenError("Only a bot's owner can read its logs.")
    teams = [
        {
            "name": match.name_a if team == "a" else match.name_b,
            "notes": len(text.get("notes", ())),
            "dropped": text.get("dropped", {}),
            "more_errors": max(0, len(text.get("errors", ())) - _TEXTS),
            "errors": _printable(text.get("errors", [])),
            "logs": _printable(text.get("logs", [])),
        }
        for team, text in read_private_text(match, request.user).items()
    ]
    context = {"match": match, "teams": teams, "no_replay": why_no_replay(match)}
    return render(request, "matches/logs.html", context)


def _printable(entries: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [entry | {"text": printable(entry["text"])} for entry in entries[:_TEXTS]]


def viewer_page(request: HttpRequest, id: int) -> HttpResponse:
    match = find_match(id, request.user)
    if reason := why_no_replay(match):
        raise MissingError(reason)
    return render(request, "matches/viewer.html", {"match": match, **analysis_progress(match)})


@button
def analyse_match(request: HttpRequest, id: int) -> str:
    match, game = find_match(id, request.user), number_in(request.POST.get("game"))
    if waiting := request_analysis(match, signed_in(request.user), game):
        games = f"game{pluralize(waiting)} {', '.join(map(str, waiting))}"
        return f"The analysis of {games} is queued, and will appear on this page."
    if game:
        return f"Game {game} is already analysed."
    if len(match.games) <= GAMES_AT_ONCE:
        return "Every game is already analysed."
    return (
        f"The first {GAMES_AT_ONCE} games are already analysed. "
        'For a later one, open it and press "Analyse this game".'
    )


def _display(
    request: HttpRequest, id: int, display: Callable[[Match, Replay], Any]
) -> JsonResponse:
    try:
        match = find_match(id, request.user)
        with opened(match) as replay:
            return JsonResponse(display(match, replay))
    except (MissingError, UsageError) as error:
        return JsonResponse({"detail": str(error)}, status=404)
    except ReplayError:
        detail = "The stored replay is damaged. The host can learn more with: arena admin audit"
        return JsonResponse({"detail": detail}, status=500)


@cache_control(private=True)
def viewer_overview(request: HttpRequest, id: int) -> JsonResponse:
    return _display(request, id, lambda match, replay: overview(replay))


@gzip_page
@cache_control(private=True)
def viewer_pair(request: HttpRequest, id: int, pair: int) -> JsonResponse:
    def display(match: Match, replay: Replay) -> Any:
        games = (2 * pair - 1, 2 * pair) if pair <= match.pairs else ()
        private = Private.model_validate(private_text_for(match, request.user), strict=False)
        return pair_display(replay, pair, private, stored_analysis(match, games))

    return _display(request, id, display)
