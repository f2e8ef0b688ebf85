"""Ladders, their standings, rules and seasons."""

from collections.abc import Sequence
from typing import Any, Final

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from spades_arena.stats.tallies import PROVISIONAL_GAMES, PROVISIONAL_MARGIN

from ..models.entries import Entry
from ..models.ladders import Ladder
from ..models.tournaments import Tournament
from ..queries.access import Visitor, entering_as
from ..queries.contest_notices import in_full
from ..queries.exports import standings_row
from ..queries.marks import own_mark
from ..queries.meetings import records_among
from ..queries.standings import chance_against, find_season, is_settled, standings, with_sizes
from ..queries.visibility import contests_for, find_contest
from ..queries.workers import Fleet
from .forms import page_of

_ROWS: Final = 50
_GRID: Final = 12


def ladder_list(request: HttpRequest) -> HttpResponse:
    ladders = with_sizes(contests_for(Ladder, request.user).select_related("club"))
    return render(request, "ladders/list.html", {"ladders": ladders})


def standings_page(request: HttpRequest, slug: str) -> HttpResponse:
    ladder = find_contest(Ladder, slug, request.user)
    search = request.GET.get("search", "").strip()
    page = page_of(request, standings(ladder, search), _ROWS)
    context = {
        "ladder": ladder,
        "search": search,
        **deadline_context(ladder, request.user),
        "mark": own_mark(ladder, request.user),
        "page": page,
        "rows": [standings_row(entry) for entry in page.rows],
        "grid": _grid(ladder, page.rows[:_GRID]),
        "seasons": ladder.seasons.defer("table").order_by("-number"),
        "is_playing": not is_settled(ladder),
        "margin": PROVISIONAL_MARGIN,
        "games": PROVISIONAL_GAMES,
    }
    return render(request, "ladders/standings.html", context)


def _grid(ladder: Ladder, entries: Sequence[Entry]) -> list[tuple[str, list[Any]]]:
    records = records_among(ladder, entries)

    def cell(entry: Entry, other: Entry) -> dict[str, Any] | None:
        if entry == other:
            return None
        record = records[entry.pk].get(other.pk)
        if not all(each.rating.games or each.version.is_anchor for each in (entry, other)):
            return {"unknown": True}
        if record is None or not record.games:
            return {"chance": chance_against(entry, other, ladder)}
        return {"record": record, "heat": min(4, int(record.score * 5))}

    return [(str(entry.version), [cell(entry, other) for other in entries]) for entry in entries]


def deadline_context(contest: Ladder | Tournament, visitor: Visitor) -> dict[str, Any]:
    owner = entering_as(contest, visitor)
    own = contest.deadline_for(owner)
    return {
        "is_open": not contest.is_closed_to(owner),
        "extension": in_full(own, contest.time_zone) if own and own != contest.deadline else "",
    }


def rules_page(request: HttpRequest, slug: str) -> HttpResponse:
    ladder = find_contest(Ladder, slug, request.user)
    context = {"ladder": ladder, "fleet": Fleet.now(), "limits": settings.ARENA_BOT_LIMITS}
    return render(request, "ladders/rules.html", context)


def season_page(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    ladder = find_contest(Ladder, slug, request.user)
    season = find_season(ladder, number)
    return render(request, "ladders/season.html", {"ladder": ladder, "season": season})
