"""Tournaments, and entering one."""

from typing import Any, Final

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from spades_arena.pairings.fixtures import Format

from ..actions.entrants import enter_tournament, withdraw
from ..models.tournaments import Tournament, TournamentStatus
from ..queries import brackets
from ..queries.access import is_staff
from ..queries.tournaments import TournamentReport
from ..queries.versions import accepted_versions
from ..queries.visibility import bots_for, contests_for, find_contest, own_choice
from .forms import button, page_of

_LARGEST_CROSS_TABLE: Final = 40


def tournament_list(request: HttpRequest) -> HttpResponse:
    tournaments = contests_for(Tournament, request.user).select_related("club").reverse()
    return render(request, "tournaments/list.html", {"page": page_of(request, tournaments, 50)})


def tournament_page(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = find_contest(Tournament, slug, request.user)
    report = TournamentReport(tournament)
    context: dict[str, Any] = {
        "tournament": tournament,
        "report": report,
        "is_live": tournament.status in (TournamentStatus.OPEN, TournamentStatus.RUNNING),
    }
    if tournament.takes_entries and request.user.is_authenticated:
        accepted = accepted_versions().values("bot")
        own = bots_for(request.user).filter(
            owner=request.user.pk, pk__in=accepted, disqualified=False
        )
        context["own_bots"] = own.exclude(entrants__tournament=tournament).order_by("name")
    if is_staff(request.user):
        context["estimates"] = report.estimates
    if schedule := report.schedule:
        if schedule.format.is_knockout:
            context["bracket"] = brackets.bracket_parts(report)
        elif schedule.size <= _LARGEST_CROSS_TABLE:
            context["cross_table"] = brackets.cross_table(report)
        if schedule.format is Format.SWISS:
            context["rounds"] = brackets.rounds(report)
    return render(request, "tournaments/tournament.html", context)


@button
def enter_bot(request: HttpRequest, slug: str) -> str:
    tournament = find_contest(Tournament, slug, request.user)
    choice = own_choice(request.POST.get("bot", ""), request.user)
    return f"{enter_tournament(tournament, *choice)} is entered."


@button
def withdraw_bot(request: HttpRequest, slug: str) -> str:
    tournament = find_contest(Tournament, slug, request.user)
    bot, _ = own_choice(request.POST.get("bot", ""), request.user)
    withdraw(tournament, bot)
    return f"{bot} is withdrawn."
