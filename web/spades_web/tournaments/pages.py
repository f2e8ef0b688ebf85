from typing import Any, Final

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from spades_arena.pairings.fixtures import Format

from ..accounts.access import is_staff
from ..bots.models import Bot
from ..contests.visibility import contests_for, find_contest
from ..site.forms import button
from ..site.paging import page_of
from . import charting, entering
from .estimating import estimates
from .models import Stage, Tournament
from .reading import Reading

_LARGEST_CROSS_TABLE: Final = 40


def tournament_list(request: HttpRequest) -> HttpResponse:
    tournaments = contests_for(Tournament, request.user).select_related("club").reverse()
    return render(request, "tournaments/list.html", {"page": page_of(request, tournaments, 50)})


def tournament_page(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = find_contest(Tournament, slug, request.user)
    reading = Reading(tournament)
    context: dict[str, Any] = {
        "tournament": tournament,
        "reading": reading,
        "is_live": tournament.stage in (Stage.OPEN, Stage.RUNNING),
    }
    if tournament.takes_entries and request.user.is_authenticated:
        accepted = entering.accepted_versions().values("bot")
        own = Bot.objects.filter(owner=request.user.pk, pk__in=accepted, disqualified=False)
        context["own_bots"] = own.exclude(entrants__tournament=tournament).order_by("name")
    if tournament.stage == Stage.OPEN and is_staff(request.user):
        context["estimates"] = estimates(tournament)
    if draw := reading.draw:
        if draw.format.is_knockout:
            context["bracket"] = charting.bracket_parts(reading)
        elif draw.size <= _LARGEST_CROSS_TABLE:
            context["cross_table"] = charting.cross_table(reading)
        if draw.format is Format.SWISS:
            context["rounds"] = charting.rounds(reading)
    return render(request, "tournaments/tournament.html", context)


@button
def enter(request: HttpRequest, slug: str) -> str:
    tournament = find_contest(Tournament, slug, request.user)
    choice = entering.own_choice(request.POST.get("bot", ""), request.user)
    return f"{entering.enter(tournament, *choice)} is entered."


@button
def withdraw(request: HttpRequest, slug: str) -> str:
    tournament = find_contest(Tournament, slug, request.user)
    bot, _ = entering.own_choice(request.POST.get("bot", ""), request.user)
    entering.withdraw(tournament, bot)
    return f"{bot} is withdrawn."
