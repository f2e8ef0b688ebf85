"""Tournaments, and entering one."""

from math import inf
from typing import Any, Final

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from spades_arena.stats.pairings.fixtures import Format

from ..actions.entrants import enter_tournament, withdraw
from ..models.bots import Bot
from ..models.tournaments import LIVE, Admission, Tournament
from ..queries import brackets
from ..queries.access import Visitor, entering_as, is_staff
from ..queries.tournaments import TournamentReport
from ..queries.versions import accepted_versions
from ..queries.visibility import bots_for, contests_for, find_contest, own_choice
from .forms import button, page_of
from .ladders import deadline_context

_LARGEST_CROSS_TABLE: Final = 40


def tournament_list(request: HttpRequest) -> HttpResponse:
    tournaments = contests_for(Tournament, request.user).select_related("club").reverse()
    return render(request, "tournaments/list.html", {"page": page_of(request, tournaments, 50)})


def tournament_page(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = find_contest(Tournament, slug, request.user)
    report = TournamentReport.seen_by(request.user, tournament)
    owner = entering_as(tournament, request.user)
    context: dict[str, Any] = {
        "tournament": tournament,
        "report": report,
        **deadline_context(tournament, request.user),
        "may_enter": tournament.takes_entries_from(owner),
        "last_deadline": tournament.last_deadline,
        "last_deadline_text": tournament.text_of(tournament.last_deadline),
        "is_live": tournament.status in LIVE,
    }
    if context["may_enter"] and owner:
        accepted = accepted_versions().values("bot")
        own = bots_for(request.user).filter(owner=owner, pk__in=accepted, disqualified=False)
        context["own_bots"] = _may_be_entered(own, report, request.user)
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


def _may_be_entered(own: QuerySet[Bot], report: TournamentReport, visitor: Visitor) -> list[Bot]:
    """The visitor's own while they have room, and those that were withdrawn and can return."""
    tournament, inside = report.tournament, [entrant.bot for entrant in report.entrants]
    owner = entering_as(tournament, visitor)
    has_room = sum(bot.owner_id == owner for bot in inside) < (tournament.max_entries or inf)
    withdrawn = tournament.entrants.filter(withdrawn=True, bot__disqualified=False, left_club=False)
    if is_staff(visitor):
        offered = [entrant.bot for entrant in withdrawn.select_related("bot__owner")]
    else:
        own = own.exclude(pk__in=withdrawn.filter(withdrawn_by_staff=True).values("bot"))
        offered = []
    if tournament.admission != Admission.OPEN:
        offered += own.filter(pk__in=withdrawn.values("bot"))
    elif has_room:
        offered += [bot for bot in own.order_by("name") if bot not in inside]
    return list(dict.fromkeys(offered))


@button
def enter_bot(request: HttpRequest, slug: str) -> str:
    tournament = find_contest(Tournament, slug, request.user)
    choice = own_choice(request.POST.get("bot", ""), request.user, tournament)
    return f"{enter_tournament(tournament, *choice, request.user)} is entered."


@button
def withdraw_bot(request: HttpRequest, slug: str) -> str:
    tournament = find_contest(Tournament, slug, request.user)
    bot, _ = own_choice(request.POST.get("bot", ""), request.user, tournament)
    withdraw(tournament, bot, request.user)
    return f"{bot} is withdrawn."
