from typing import Any, Final

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from spades_arena.ratings.tallies import PROVISIONAL_GAMES, PROVISIONAL_MARGIN

from ..accounts.access import acts_for
from ..contests.visibility import contests_for, entries_for, find_bot, matches_for, versions_for
from ..ladders.models import LISTED, Entry
from ..ladders.owning import Change, change_entry
from ..ladders.standings import head_to_head, with_ratings
from ..site.forms import button
from ..site.paging import number_in
from ..submissions.following import submissions_for
from ..tournaments.models import Tournament
from .coaching import as_whole_team, coach_report
from .setbacks import recent_setbacks

_CHART_POINTS: Final = 120
_OPPONENTS: Final = 30


def bot_page(request: HttpRequest, owner: str, name: str) -> HttpResponse:
    visitor = request.user
    bot = find_bot(owner, name, visitor)
    known = with_ratings(entries_for(visitor).filter(bot=bot).select_related("ladder"))
    everywhere = list(known.order_by("ladder", "-version__number"))
    entry = _chosen(everywhere, request.GET.get("ladder"), number_in(request.GET.get("version")))
    here = {each.version_id: each for each in everywhere if entry and each.ladder == entry.ladder}
    uploads = {each.version_id: each for each in submissions_for(visitor).filter(version__bot=bot)}
    versions = versions_for(visitor).filter(bot=bot)
    context = {
        "bot": bot,
        "entry": entry,
        "is_owner": acts_for(visitor, bot.owner_id),
        "ladders": list(dict.fromkeys(each.ladder for each in everywhere)),
        "versions": [(each, here.get(each.pk), uploads.get(each.pk)) for each in versions],
        "tournaments": contests_for(Tournament, visitor).filter(entrants__bot=bot).reverse()[:10],
    }
    return render(request, "bots/bot.html", context | (_record(request, entry) if entry else {}))


def _chosen(everywhere: list[Entry], ladder: str | None, number: int | None) -> Entry | None:
    return max(
        everywhere,
        key=lambda e: (e.ladder.slug == ladder, e.version.number == number, e.state in LISTED),
        default=None,
    )


def _record(request: HttpRequest, entry: Entry) -> dict[str, Any]:
    matches = matches_for(request.user).filter(ladder=entry.ladder)
    history = list(entry.history.filter(season=entry.ladder.season).order_by("pk"))
    met = [each for each in head_to_head(entry) if each.record.games]
    most_met = sorted(met, key=lambda each: -each.record.games)[:_OPPONENTS]
    return {
        "history": history[:: -(1 + len(history) // _CHART_POINTS)][::-1],
        "opponents": [each for each in met if each in most_met],
        "coach": coach_report(matches, entry.version),
        "setbacks": recent_setbacks(matches, entry.version),
        "matches": as_whole_team(matches, entry.version).defer("games", "digest")[:8],
        "margin": PROVISIONAL_MARGIN,
        "games": PROVISIONAL_GAMES,
    }


def _change(request: HttpRequest, change: Change, owner: str, name: str) -> Entry:
    ladder, version = request.POST.get("ladder", ""), number_in(request.POST.get("version"))
    return change_entry(request.user, change, owner, name, ladder, version)


@button
def activate(request: HttpRequest, owner: str, name: str) -> str:
    entry = _change(request, "activate", owner, name)
    return f"{entry.version} is playing on the ladder {entry.ladder}."


@button
def pause(request: HttpRequest, owner: str, name: str) -> str:
    return f"{_change(request, 'pause', owner, name).version} is paused."


@button
def retire(request: HttpRequest, owner: str, name: str) -> str:
    return f"{_change(request, 'retire', owner, name).version} is retired."
